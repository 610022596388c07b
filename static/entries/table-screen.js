import "../js/site.js";
import "../screen/table.js";
