/**
 * `node bundle.mjs` builds static/bundles/ from static/entries/, one file for each.
 * With `--check` it writes nothing, and fails if what is there is out of date.
 */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { TARGETS } from "./tests/floor/oldest.mjs";

const ROOT = fileURLToPath(new URL(".", import.meta.url));
const BUNDLES = join(ROOT, "static/bundles");
const BANNER = "/* Made from static/entries/ by `make bundles`. Do not edit. */";

const { outputFiles } = await build({
  absWorkingDir: ROOT,
  entryPoints: ["static/entries/*.js", "static/entries/*.css"],
  // One folder below static/, as js/ is, so that the address in js/icons.js still holds.
  outdir: BUNDLES,
  external: ["./static/art/*"],
  bundle: true,
  format: "esm",
  target: TARGETS,
  charset: "utf8",
  // To read a stack trace, turn on debugging: pages then load the sources.
  minify: true,
  lineLimit: 200,
  banner: { js: BANNER, css: BANNER },
  write: false,
});

mkdirSync(BUNDLES, { recursive: true });
const built = new Set(outputFiles.map(({ path }) => path));
const leftOver = readdirSync(BUNDLES)
  .map((name) => join(BUNDLES, name))
  .filter((path) => !built.has(path));
const stale = outputFiles.filter(
  ({ path, text }) => !existsSync(path) || readFileSync(path, "utf8") !== text,
);

if (process.argv.includes("--check")) {
  const names = [...stale.map(({ path }) => path), ...leftOver].map((path) => basename(path));
  if (names.length) {
    console.error(`Out of date in static/bundles/: ${names.join(", ")}. Run \`make bundles\`.`);
    process.exitCode = 1;
  }
} else {
  for (const { path, text } of stale) writeFileSync(path, text);
  for (const path of leftOver) rmSync(path);
}
