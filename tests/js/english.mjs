// Stands in for the catalogue that a page loads before its scripts.
Object.assign(globalThis, {
  django: {
    locale: "en-GB",
    gettext: (/** @type {string} */ message) => message,
    pgettext: (/** @type {string} */ _, /** @type {string} */ message) => message,
    /** @type {(singular: string, plural: string, count: number) => string} */
    ngettext: (singular, plural, count) => (count === 1 ? singular : plural),
    /** @type {(message: string, values: Record<string, string>) => string} */
    interpolate: (message, values) => message.replace(/%\((\w+)\)s/g, (_, name) => values[name]),
  },
});
