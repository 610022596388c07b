import "../js/site.js";
import "../practice/table.js";
import "../play/hosting.js";
