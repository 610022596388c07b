/** Someone who chose a way to play, and was asked for a name first, goes that way with Enter. */

const name = document.getElementById("start-name");
/** @type {HTMLButtonElement | null} */
let chosen = null;

name?.form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || button.formNoValidate || name.validity.valid) return;
  chosen = button;
  for (const way of name.form.querySelectorAll(".way")) {
    way.classList.toggle("button--primary", way === chosen);
  }
});

name?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !chosen) return;
  event.preventDefault();
  chosen.click();
});
