import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { Plugin } from "esbuild";

/** Top-level names in KaTeX's bundle. vm/katex/internals.d.ts describes them. */
const names = `Lexer MacroExpander MathNode Options Parser Settings SourceLocation Span SymbolNode TextNode Token
  binLeftCanceller binRightCanceller buildExpression$1 buildHTML buildMathML calculateSize canCombine createClass
  defineFunction environments escape functions hyphenate macros makeEm makeGlue makeSpan optionsFromSettings
  scriptFromCodepoint spacings symbols tightSpacings _htmlGroupBuilders _mathmlGroupBuilders`.split(/\s+/);

/** Lets vm/katex read and replace parts of KaTeX that it does not export. KaTeX's version is pinned. */
export const katexInternals: Plugin = {
  name: "katex-internals",
  setup(build) {
    const path = resolve("../node_modules/katex/dist/katex.mjs");
    const accessors = names.map((name) => `get ${name}() { return ${name}; }, set ${name}(to) { ${name} = to; }`);
    build.onResolve({ filter: /^katex(-internals)?$|\/katex\.mjs$/ }, () => ({ path }));
    build.onResolve({ filter: /\/mhchem$/ }, () => ({ path: resolve(path, "../contrib/mhchem.mjs") })); // even for `require`
    build.onLoad({ filter: /[\\/]katex\.mjs$/ }, async () => ({
      contents: `${await readFile(path, "utf8")}\nexport const internals = { ${accessors.join(",\n")} };`,
    }));
  },
};
