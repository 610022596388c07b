/** Making and changing elements. Text only ever goes in as text. */

/**
 * @param {string} tag
 * @param {string} [className]
 * @param {...(Node | string)} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** A name, isolated so that its writing direction cannot reorder the words round it. */
export const nameElement = (/** @type {string} */ name) => element("bdi", "", name);

/** The same isolation, for a name inside a string. */
export const isolate = (/** @type {string} */ name) => `\u2068${name}\u2069`;

/**
 * The elements under `root` that have a `data-part`, by its value.
 * @param {ParentNode} root
 * @returns {Record<string, any>}
 */
export function parts(root) {
  const found = [...root.querySelectorAll("[data-part]")];
  return Object.fromEntries(found.map((part) => [part.getAttribute("data-part"), part]));
}

/** A copy of what the `<template>` with this id holds. @returns {HTMLElement} */
export const stamp = (/** @type {string} */ id) =>
  document.getElementById(id).content.firstElementChild.cloneNode(true);

/** What the page's `json_script` with this id holds. */
export const pageData = (/** @type {string} */ id) =>
  JSON.parse(document.getElementById(id).textContent);

/**
 * Leaves equal text alone, so that a screen reader does not hear it again.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Refills `parent`, but only when `source` differs from last time.
 * @param {Element} parent
 * @param {unknown} source
 * @param {() => (Node | string)[]} children
 */
export function redraw(parent, source, children) {
  const key = JSON.stringify(source ?? null);
  if (drawn.get(parent) === key) return;
  drawn.set(parent, key);
  parent.replaceChildren(...children());
}
