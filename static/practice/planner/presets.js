/** The menu of well-known games: it fills in the rules, and follows them when they are changed. */

/**
 * @param {HTMLFormElement} form
 * @param {HTMLSelectElement} menu each value is a query of rules, or empty for none of them
 */
export function setUpPresets(form, menu) {
  const menuFor = (/** @type {string} */ rule) =>
    /** @type {HTMLSelectElement} */ (form.elements.namedItem(rule));
  const rulesOf = (/** @type {string} */ value) => [...new URLSearchParams(value)];
  const fits = (/** @type {HTMLOptionElement} */ { value }) =>
    value &&
    rulesOf(value).every(
      // One game may be dealt to any depth.
      ([name, chosen]) => name === "penetration" || menuFor(name).value === chosen,
    );

  function follow() {
    if (!fits(menu.selectedOptions[0])) menu.value = [...menu.options].find(fits)?.value ?? "";
  }

  menu.addEventListener("input", () => {
    for (const [name, chosen] of rulesOf(menu.value)) {
      const rule = menuFor(name);
      if ([...rule.options].some(({ value }) => value === chosen)) rule.value = chosen;
    }
  });
  form.addEventListener("input", follow);
  follow();
}
