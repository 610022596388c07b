/** Refines parts/language_chooser.html, which also works with no script. */

for (const form of document.querySelectorAll(".languages [data-return-here]")) {
  // A page's script may have changed its address since the room wrote the form.
  form.addEventListener("submit", () => {
    const action = new URL(form.getAttribute("action") ?? "", location.href);
    action.searchParams.set("next", location.pathname + location.search + location.hash);
    form.setAttribute("action", action.href);
  });
}

for (const dropdown of document.querySelectorAll(".languages--dropdown")) {
  document.addEventListener("click", (event) => {
    if (!event.composedPath().includes(dropdown)) dropdown.removeAttribute("open");
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !dropdown.hasAttribute("open")) return;
    dropdown.removeAttribute("open");
    dropdown.querySelector("summary")?.focus();
  });
}
