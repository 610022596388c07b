/** What the socket does not tell a visitor: their chips, any other seat, and if they are let in. */

import { pageData } from "../js/dom.js";

/**
 * @typedef {{player: number | null, shut_out: string | null, chips: number | null,
 *   stack: number | null, seated_at: {name: string, url: string} | null,
 *   notices: string[]}} Visitor
 */

/** As it was when the page was drawn. @type {Visitor} */
export const visitorAtLoad = pageData("visitor");

/** @returns {Promise<Visitor | null>} null if the room does not answer */
export const fetchVisitor = () => fetchJson("visitor/");

/** One of this table's routes. @param {string} route */
export const fetchJson = (route) =>
  fetch(location.pathname.replace(/^(\/tables\/[^/]+\/).*/, "$1") + route)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
