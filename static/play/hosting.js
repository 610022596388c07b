/** Adds the host's tools to the page. Only a table that can have a host loads them. */

import { players, session } from "./main.js";
import { HostTools } from "./panels/host.js";

players.addTools(new HostTools(document.getElementById("players"), session));
session.refresh();
