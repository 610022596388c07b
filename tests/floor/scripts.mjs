/** The built-in objects, web APIs and syntax that scripts use. */

import { transformSync } from "esbuild";
import ts from "typescript";
import { data, lacking, use } from "./floor.mjs";
import { TARGETS } from "./oldest.mjs";

/** @import {Use} from "./floor.mjs" */

const OWNERS = new Map([
  ...Object.keys(data.api).map((name) => [name, `api.${name}`]),
  ...Object.keys(data.javascript.builtins).map((name) => [name, `javascript.builtins.${name}`]),
]);
// What a value of unknown type is likely to be. Rarer APIs share many names with our own data.
const COMMON = /^javascript|^api\.(Node|Document|Navigator|(HTML\w*)?Element)$/;
/** The features that a member's name could stand for. @type {Map<string, string[]>} */
const MEMBERS = new Map();
for (const [name, owner] of OWNERS) {
  if (!COMMON.test(owner)) continue;
  for (const member of Object.keys(data.javascript.builtins[name] ?? data.api[name])) {
    MEMBERS.set(member, [...(MEMBERS.get(member) ?? []), `${owner}.${member}`]);
  }
}

/**
 * TypeScript says what each name refers to, which tells an array's `map` from an iterator's.
 * @param {string[]} paths
 * @returns {(path: string) => Use[]}
 */
export function readScripts(paths) {
  const program = ts.createProgram(paths, {
    allowJs: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    types: [],
  });
  const checker = program.getTypeChecker();
  const isOurs = (symbol) =>
    symbol?.declarations?.some((each) => !each.getSourceFile().isDeclarationFile);

  /** @returns {string[]} */
  function featuresOf(node) {
    const symbol = checker.getSymbolAtLocation(node);
    if (isOurs(symbol)) return [];
    const { parent, text } = node;
    if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) {
      return [OWNERS.get(text) ?? `api.Window.${text}`];
    }
    const object = parent.expression.getText();
    if (OWNERS.has(object))
      return [text, `${text}_static`].map((m) => `${OWNERS.get(object)}.${m}`);
    const declaredBy = symbol?.declarations?.[0].parent.name?.text?.replace(/Object$/, "");
    if (OWNERS.has(declaredBy)) return [`${OWNERS.get(declaredBy)}.${text}`];
    const candidates = MEMBERS.get(text) ?? [];
    // With no type to go by, a member counts only if everything of that name is too new.
    return candidates.every((each) => lacking(each).length) ? candidates.slice(0, 1) : [];
  }

  return (path) => {
    const file = program.getSourceFile(path);
    const uses = newSyntax(file.text);
    const visit = (node) => {
      if (ts.isIdentifier(node)) {
        const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        uses.push(...featuresOf(node).map((feature) => use(line, feature)));
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
    return uses;
  };
}

/** Syntax is too new if esbuild would have to rewrite it. @type {(source: string) => Use[]} */
function newSyntax(source) {
  const [written, rewritten] = ["esnext", TARGETS].map((target) =>
    transformSync(source, { target }).code.split("\n"),
  );
  const changed = written.find((line) => !rewritten.includes(line))?.trim();
  if (!changed) return [];
  const line = source.split("\n").findIndex((each) => each.includes(changed)) + 1;
  return [{ line, feature: `the syntax of \`${changed}\``, lacking: ["the oldest browsers"] }];
}
