import "../js/site.js";
import "../play/shut-out.js";
