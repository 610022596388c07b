/** The table form's preset buttons. Someone who may only look at the form has none. */

import { setUpPresets } from "../rules_form/presets.js";

const group = document.getElementById("presets");
if (group) setUpPresets(group);
