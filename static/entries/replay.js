import "../js/site.js";
import "../history/replay-page.js";
