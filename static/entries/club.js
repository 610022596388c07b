import "../js/site.js";
import "../js/local-times.js";
import "../clubs/date-form.js";
import "../clubs/live.js";
import "../clubs/questions.js";
