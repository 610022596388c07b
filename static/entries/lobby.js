import "../js/site.js";
import "../lobby/lobby.js";
import "../odds/house-edge.js";
