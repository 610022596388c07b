/**
 * `node tests/floor/check.mjs FOLDER` fails if its CSS or JavaScript needs too new a browser.
 * It does not read templates, and can miss a method on a value of unknown type.
 *
 * If it objects, do without the feature, use `@supports`, or excuse it in harmless.mjs.
 *
 *   instead of                write
 *   `@media (width < 600px)`  `(max-width: 599.9px)`; ranges are fine in `@container`
 *   `:has()`, nesting         a class set by the script, and whole selectors
 *   `100dvh`, `100svh`        `var(--screen-height)`, `var(--least-screen-height)`
 *   `content: "x" / ""`       `content: "x" var(--unspoken, "")`
 */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { usesInCss } from "./css.mjs";
import { HARMLESS } from "./harmless.mjs";
import { readScripts } from "./scripts.mjs";

const folder = process.argv[2];
const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const sheets = paths.filter((path) => path.endsWith(".css"));
// A bundle has lost the JSDoc that tells one API from another, and esbuild holds its syntax down.
const scripts = paths.filter(
  (path) => path.endsWith(".js") && !path.startsWith(join(folder, "bundles")),
);
const usesInScript = readScripts(scripts);

const faults = new Set();
for (const path of [...sheets, ...scripts]) {
  const uses = sheets.includes(path) ? usesInCss(readFileSync(path, "utf8")) : usesInScript(path);
  for (const { line, feature, lacking } of uses) {
    if (lacking.length && !HARMLESS.some((pattern) => pattern.test(feature))) {
      faults.add(`${path}:${line}: ${feature} is missing from ${lacking.join(", ")}`);
    }
  }
}

for (const fault of faults) console.error(fault);
if (faults.size) {
  console.error("Do without, or say in tests/floor/harmless.mjs why old browsers will not mind.");
  process.exitCode = 1;
} else {
  console.log(`${sheets.length} style sheets and ${scripts.length} scripts keep to the floor.`);
}
