import "../js/site.js";
import "../play/main.js";
import "../play/hosting.js";
