import "../js/site.js";
import "../js/forget-form.js";
import "../js/proof-of-work.js";
