/** Adds the host's tools to the page of a table that can have a host. */

import { players, session } from "./main.js";
import { mode } from "./mode.js";
import { HostTools } from "./panels/host.js";

if (mode.host_tools || mode.host_only) {
  players.addTools(new HostTools(document.getElementById("players"), session));
  session.refresh();
}
