/** What this table's mode allows. tables/engine/table/mode.py says what each of these means. */

import { pageData } from "../js/dom.js";

/** @type {{assigned: boolean, host_only: boolean, host_tools: boolean, shares_stacks: boolean, teaches: boolean}} */
export const mode = pageData("table-mode");
