import "../js/site.js";
import "../practice/counting/count-down.js";
