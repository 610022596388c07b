import "../js/site.js";
import "../tournaments/new.js";
