// KaTeX as gen/compute/katex calls it.
import katex from "katex";
import { internals, type Macro, type Options, type ParseNode, type Parser, type Settings } from "katex-internals";
import { completeAlphabets } from "./katex/alphabets";
import { deferChemistry } from "./katex/chemistry";
import { allowMixes } from "./katex/colours";
import { defineCommands } from "./katex/commands";
import { layOutDisplay, layOutWhole } from "./katex/display";
import { defineEnvironments } from "./katex/environments";
import { speedUpBuilding } from "./katex/fast-build";
import { share, speedUpParsing } from "./katex/fast-parse";
import { keepWidths } from "./katex/layout";
import { enforceLimits, maxExpansions, resetLimits } from "./katex/limits";
import { track } from "./katex/locate";
import { rememberPieces } from "./katex/pieces";
import { speedUpSpacing } from "./katex/spacing";

/** Authors' angle brackets are escaped, so this cannot occur in a formula. */
const separator = "<!>";

let adapted = false;

/** Until its first use KaTeX is as published, which lets a test compare the two. */
function adapt(): void {
  if (adapted) return;
  adapted = true;
  speedUpParsing();
  speedUpBuilding();
  speedUpSpacing();
  rememberPieces();
  keepWidths();
  enforceLimits();
  defineCommands();
  allowMixes();
  completeAlphabets();
  defineEnvironments();
}

function refuse({ command }: { command: string }): never {
  throw new katex.ParseError(`Untrusted: ${command}`);
}

/** The options remember the pieces that they have built, so they are renewed now and then to bound memory. */
const usesOfMode = 2000;
const modes = new Map<boolean, { settings: Settings; options: Options; uses: number }>();

function mode(displayMode: boolean): { settings: Settings; options: Options } {
  let current = modes.get(displayMode);
  if (!current || current.uses++ > usesOfMode) {
    const common = { strict: false, globalGroup: true, maxExpand: maxExpansions, trust: refuse };
    const settings = new internals.Settings({ ...common, displayMode });
    current = { settings, options: internals.optionsFromSettings(settings), uses: 0 };
    modes.set(displayMode, current);
  }
  return current;
}

/** Returns a parser that knows the given definitions and no others. */
function newParser(tex: string, display: boolean, definitions: string[]): Parser {
  const { settings } = mode(display);
  resetLimits();
  share(false); // or a definition might fail unseen
  settings.displayMode = display;
  settings.macros = Object.create(null) as Record<string, Macro>;
  for (const definition of definitions) {
    try {
      new internals.Parser(definition, settings).parse();
    } catch {
      // The formula that holds the definition reports its fault.
    }
  }
  return new internals.Parser(tex, settings);
}

function render(parser: Parser, source: string, display: boolean): string {
  const { options } = mode(display);
  let tree = parser.parse();
  while (tree.length === 1 && tree[0]?.bare) tree = tree[0].body as ParseNode[];
  const tag = parser.gullet.macros.get("\\df@tag") && parser.subparse([new internals.Token("\\df@tag")]);
  // MathML first, as in KaTeX: building HTML alters the tree.
  const mathML = internals.buildMathML(tree, source, options, display).toMarkup();
  const { html, least, hints = [], column } = display ? layOutDisplay(tree, options) : layOutWhole(tree, options);
  const numbers = tag ? internals.buildHTML(tag, options).children : column && [column];
  if (numbers && !display) throw new katex.ParseError("\\tag works only in display equations");
  const numbersHTML = numbers?.map((box) => box.toMarkup()).join("") ?? "";
  return [Math.ceil(least), hints.join(";"), numbersHTML, mathML + html].join(separator);
}

/**
 * Returns the unbreakable width, the hints for the style sheet, the numbers and the formula, with separators between them,
 * or else a fault as JSON. The source, as the author wrote it, goes in the annotation.
 */
function typeset(tex: string, source: string, display: boolean, ...definitions: string[]): string {
  adapt();
  for (const sharing of [true, false]) {
    try {
      const parser = newParser(tex, display, definitions);
      share(sharing);
      return render(parser, source, display);
    } catch (thrown) {
      if (thrown instanceof katex.ParseError) break;
    }
  }
  const parser = newParser(tex, display, definitions);
  const locate = track(parser);
  try {
    return render(parser, source, display);
  } catch (thrown) {
    const error = thrown as Error & { rawMessage?: string };
    return JSON.stringify({ Message: error.rawMessage ?? error.message, Offset: locate(error) });
  }
}

/** Lists every command and environment, for "did you mean". */
function vocabulary(): string {
  adapt();
  const { environments, functions, macros, symbols } = internals;
  const commands = Object.keys({ ...functions, ...macros, ...symbols.math, ...symbols.text });
  return [...commands.filter((name) => /^\\[a-zA-Z]+$/.test(name)), ...Object.keys(environments)].join(" ");
}

deferChemistry();
Object.assign(globalThis, { typeset, vocabulary, stock: katex.renderToString });
