import "../js/site.js";
import "../fairness/check-page.js";
