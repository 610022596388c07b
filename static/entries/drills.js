import "../js/site.js";
import "../practice/drills.js";
