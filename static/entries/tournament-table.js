import "../js/site.js";
import "../tournaments/table/main.js";
