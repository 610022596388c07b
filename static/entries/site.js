import "../js/site.js";
