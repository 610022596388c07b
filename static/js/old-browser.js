// Tells a browser below Safari 16.0, Firefox 115 or Chrome 105 that it is too old.
// Those browsers must be able to run this, so it is not a module and uses no newer syntax than ES5.
// Its words are in parts/old_browser.html.

function isNewEnough() {
  if (!window.CSS || !CSS.supports("container-type", "size")) return false;
  // That lets in Firefox 110 to 114 as well, and only they lack both of these.
  return "toSorted" in Array.prototype || CSS.supports("selector(:has(a))");
}

function warn() {
  var warning = document.createElement("p");
  warning.className = "browser-warning";
  warning.setAttribute("role", "alert");
  warning.textContent = document.getElementById("old-browser").getAttribute("data-warning");
  document.body.insertBefore(warning, document.body.firstChild);
}

if (!isNewEnough()) warn();
