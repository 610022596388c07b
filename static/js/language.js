/** Messages, numbers and lists in the page's language. */

/**
 * Django's own gettext for browsers, with the catalogue. See tables/language/scripts.py.
 * @typedef {object} Catalogue
 * @property {string} locale
 * @property {(message: string) => string} gettext
 * @property {(context: string, message: string) => string} pgettext
 * @property {(singular: string, plural: string, count: number) => string} ngettext
 * @property {(message: string, values: Record<string, string>, named: true) => string} interpolate
 */

/** What fills a message's blanks, by name. @typedef {Record<string, string | number>} Values */

// It is late only if it failed to load, and retry-files.js is asking for it again.
if (!("django" in globalThis)) {
  await new Promise((arrived) => addEventListener("catalogue", arrived, { once: true }));
}
/** @type {Catalogue} */
const catalogue = Reflect.get(globalThis, "django");

/** For `Intl`. Digits are Western in every language, as they are on the cards. */
export const LOCALE = `${catalogue.locale}-u-nu-latn`;

const RIGHT_TO_LEFT = globalThis.document?.dir === "rtl";
const PLURALS = new Intl.PluralRules(LOCALE);
const COUNT_FOR_OTHERS = 100; // it takes the most general plural form

/** @type {(message: string, values?: Values) => string} */
export const gettext = (message, values) => fill(catalogue.gettext(message), values);

/**
 * For a word that has more than one meaning. `context` says which this is.
 * @type {(context: string, message: string, values?: Values) => string}
 */
export const pgettext = (context, message, values) =>
  fill(catalogue.pgettext(context, message), values);

/**
 * For a message that counts something. The count fills its `%(count)s`.
 * @type {(singular: string, plural: string, count: number, values?: Values) => string}
 */
export function ngettext(singular, plural, count, values) {
  // gettext takes no fractions, so it gets a whole number with the same plural form.
  const standIn = PLURALS.select(count) === "one" ? 1 : COUNT_FOR_OTHERS;
  const whole = Number.isInteger(count) ? Math.abs(count) : standIn;
  return fill(catalogue.ngettext(singular, plural, whole), { count, ...values });
}

/** @type {(message: string, values?: Values) => string} */
function fill(message, values = {}) {
  const blanks = Object.entries(values).map(([name, value]) => [name, blank(value)]);
  return catalogue.interpolate(message, Object.fromEntries(blanks), true);
}

/** A name in another script is isolated, so that it cannot reorder the words round it. */
function blank(/** @type {string | number} */ value) {
  if (typeof value === "number") return formatNumber(value);
  return RIGHT_TO_LEFT ? `\u2068${value}\u2069` : value;
}

/**
 * A message in which some blanks are elements, such as a link or a name in bold.
 * @param {Record<string, Node>} nodes by the names of their blanks
 * @param {(blanks: Values) => string} translate calls `gettext` with these blanks among its own
 * @returns {(Node | string)[]}
 */
export function withNodes(nodes, translate) {
  const marks = Object.fromEntries(Object.keys(nodes).map((name) => [name, `\0${name}\0`]));
  const pieces = translate(marks).split("\0");
  return pieces.map((piece, index) => (index % 2 ? nodes[piece] : piece));
}

/**
 * Sets whole sentences side by side, leaving out any that is missing.
 * @param {(string | false | undefined)[]} all
 * @returns {string}
 */
export function sentences(...all) {
  const [first = "", ...rest] = /** @type {string[]} */ (all.filter(Boolean));
  if (!rest.length) return first;
  const both = catalogue.pgettext("two sentences", "%(first)s %(second)s");
  return catalogue.interpolate(both, { first, second: sentences(...rest) }, true);
}

/** Making one is slow. @type {Map<string, Intl.NumberFormat>} */
const numberFormats = new Map();

/**
 * With `places` decimals, or else with up to two. A `share` of 0.5 is 50%.
 * @param {number} value
 * @param {{places?: number, signed?: boolean, share?: boolean}} [options]
 */
export function formatNumber(value, { places, signed = false, share = false } = {}) {
  const key = [places, signed, share].join();
  const format =
    numberFormats.get(key) ??
    new Intl.NumberFormat(LOCALE, {
      style: share ? "percent" : "decimal",
      signDisplay: signed ? "exceptZero" : "auto",
      minimumFractionDigits: places ?? 0,
      maximumFractionDigits: places ?? 2,
      useGrouping: true, // or Spanish would write 1000 where the room writes 1.000
    });
  numberFormats.set(key, format);
  return format.format(value || 0); // never "-0"
}

/** "Ann, Bo and Cy". @type {(items: string[]) => string} */
export const allOf = (items) => new Intl.ListFormat(LOCALE).format(items.map(blank));

/** "Hit, stand or double". @type {(items: string[]) => string} */
export const oneOf = (items) =>
  new Intl.ListFormat(LOCALE, { type: "disjunction" }).format(items.map(blank));
