import "../js/site.js";
import "../play/main.js";
import "../play/hosting.js";
import "../play/night.js";
