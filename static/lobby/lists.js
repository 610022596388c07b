/** Puts the server's drawings into the lobby's lists, disturbing as little as it can. */

/** @typedef {{html: string}} Drawing */

/** @type {(item: HTMLElement) => string} */
const keyOf = (item) => item.dataset.slug ?? item.dataset.notice;

/**
 * @param {HTMLElement} list
 * @param {Drawing[]} drawings the items that are new, or may have changed
 * @param {string[]} [order] the key of every item that the list should hold, if not just those
 */
export function update(list, drawings, order) {
  const template = document.createElement("template");
  template.innerHTML = drawings.map(({ html }) => html).join("");
  const drawn = new Map([...template.content.children].map((item) => [keyOf(item), item]));
  const keys = new Set(order ?? drawn.keys());
  for (const item of [...list.children]) {
    if (!keys.has(keyOf(item))) item.remove();
  }
  const shown = new Map([...list.children].map((item) => [keyOf(item), item]));
  for (const [place, key] of [...keys].entries()) {
    const item = shown.get(key) ?? drawn.get(key);
    if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
    if (drawn.has(key)) patch(item, drawn.get(key));
  }
}

/** Each element in `html` takes the place of the one on the page with its id. */
export function updateById(/** @type {string} */ html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const wanted of [...template.content.children]) {
    const shown = document.getElementById(wanted.id);
    if (shown) patch(shown, wanted);
  }
}

/**
 * Change only what differs, so that focus and a screen reader's place are kept.
 * @param {ChildNode} shown
 * @param {ChildNode} wanted
 */
function patch(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  const sameShell = shown.cloneNode().isEqualNode(wanted.cloneNode());
  if (sameShell && shown.childNodes.length === wanted.childNodes.length) {
    const children = [...shown.childNodes];
    for (const [i, child] of [...wanted.childNodes].entries()) patch(children[i], child);
  } else {
    shown.replaceWith(wanted);
  }
}
