/** The pay tables in a form of rules, from rules_form/pay_tables.html. */

/** @param {HTMLFormElement} form */
const tablesIn = (form) =>
  /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll(".pay-table"));

/**
 * Hides the pay table of each side bet that is not offered. One that has been changed stays, as
 * it may hold a mistake that keeps the form from being saved.
 * @param {HTMLFormElement} form
 */
export function showOfferedPayTables(form) {
  const tables = [...tablesIn(form)];
  for (const table of tables) {
    const offer = /** @type {HTMLInputElement} */ (
      form.elements.namedItem(table.dataset.sideBet ?? "")
    );
    const boxes = [...table.querySelectorAll("input")];
    const isUsual = boxes.every(({ value, placeholder }) => !value || value === placeholder);
    table.hidden = !offer.checked && isUsual && !table.matches(":focus-within");
  }
  const field = /** @type {HTMLElement | null | undefined} */ (
    tables[0]?.closest(".field:not(fieldset), .form-row")
  );
  if (field) field.hidden = tables.every(({ hidden }) => hidden);
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, {words: string, favours_player: boolean}>} edges by side bet
 */
export function showSideEdges(form, edges = {}) {
  for (const table of tablesIn(form)) {
    const edge = edges[table.dataset.sideBet ?? ""];
    const output = /** @type {HTMLOutputElement} */ (table.querySelector("output"));
    if (output.value !== edge?.words) output.value = edge?.words ?? "";
    output.classList.toggle("pay-table__edge--warning", Boolean(edge?.favours_player));
  }
}
