import "../js/site.js";
import "../tournaments/screen/main.js";
