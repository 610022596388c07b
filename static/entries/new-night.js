import "../js/site.js";
import "../rules_form/rules.js";
