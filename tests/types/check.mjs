/**
 * `node tests/types/check.mjs` runs TypeScript's strict check on every JavaScript file in the
 * checkout, except those in unchecked.txt. They are older than the check, and the list never grows.
 * Their JSDoc still gives types to the files that import them.
 */

import { readFileSync } from "node:fs";
import ts from "typescript";

const STRICT = {
  allowJs: true,
  checkJs: true,
  strict: true,
  noEmit: true,
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
};
const IN_A_BROWSER = { ...STRICT, types: [] };
const IN_NODE = { ...STRICT, types: ["node"] };

const unchecked = readFileSync("tests/types/unchecked.txt", "utf8").trim().split(/\s+/);
const found = ts.sys
  .readDirectory(".", [".js", ".mjs", ".cjs"], ["static/bundles", "dist"], ["**/*"])
  .map((path) => path.replace(/^\.\//, ""));
const checked = found.filter((path) => !unchecked.includes(path));

/** Only these files' own errors: `tsc` would also report those of every file that they import.
 * @type {(paths: string[], options: ts.CompilerOptions) => ts.Diagnostic[]} */
function errorsIn(paths, options) {
  const program = ts.createProgram(paths, options);
  return paths.flatMap((path) => ts.getPreEmitDiagnostics(program, program.getSourceFile(path)));
}

const isForBrowsers = (/** @type {string} */ path) => path.startsWith("static/");
const errors = [
  ...errorsIn(checked.filter(isForBrowsers), IN_A_BROWSER),
  ...errorsIn(
    checked.filter((path) => !isForBrowsers(path)),
    IN_NODE,
  ),
];
const gone = unchecked.filter((path) => !found.includes(path));

process.stderr.write(ts.formatDiagnostics(errors, ts.createCompilerHost(STRICT)));
for (const path of gone) console.error(`${path} is gone. Take it out of unchecked.txt.`);
if (errors.length || gone.length) process.exitCode = 1;
else console.log(`${checked.length} scripts pass TypeScript's strict check.`);
