import "../js/site.js";
import "../tournaments/page.js";
