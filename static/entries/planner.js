import "../js/site.js";
import "../practice/planner/planner.js";
