import "../js/retry-files.js";
