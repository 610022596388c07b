/** What MDN's data says that the oldest supported browsers lack. */

import { createRequire } from "node:module";
import { FLOOR } from "./oldest.mjs";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @typedef {{line: number, feature: string, lacking: string[]}} Use */

/** @type {(version: string, than: string) => boolean} */
const isNoLater = (version, than) =>
  /\d/.test(version) && version.replace("≤", "").localeCompare(than, "en", { numeric: true }) <= 0;

/**
 * The browsers of the floor that lack a feature.
 * @param {string} feature its path in MDN's data, such as "css.selectors.has"
 * @param {string[]} [prefixes] those that it is also written with
 * @returns {string[]}
 */
export function lacking(feature, prefixes = []) {
  const support = feature.split(".").reduce((node, key) => node?.[key], data)?.__compat?.support;
  if (!support) return [];
  const works = (statement, version) =>
    isNoLater(String(statement.version_added), version) &&
    !isNoLater(String(statement.version_removed), version) &&
    !statement.flags &&
    !statement.alternative_name &&
    (!statement.prefix || prefixes.includes(statement.prefix));
  return Object.entries(FLOOR)
    .filter(([name, version]) => ![support[name]].flat().some((each) => works(each, version)))
    .map(([name, version]) => `${name} ${version}`);
}

/** @type {(line: number, feature: string, prefixes?: string[]) => Use} */
export const use = (line, feature, prefixes) => ({
  line,
  feature,
  lacking: lacking(feature, prefixes),
});
