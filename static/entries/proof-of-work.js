import "../js/site.js";
import "../js/proof-of-work.js";
