// KaTeX's blackboard, calligraphic and script fonts have only capitals, and it would set the rest plain without a word.
import { type Box, internals, type Options, type ParseNode } from "katex-internals";

/** Unicode's mathematical alphabets, from their `a` and their `0`. Three script letters had their places before. */
const script = { small: 0x1d4b6, digits: 0, earlier: { e: "ℯ", g: "ℊ", o: "ℴ" } };
const alphabets: Record<string, { small: number; digits: number; earlier: Record<string, string> } | undefined> = {
  mathbb: { small: 0x1d552, digits: 0x1d7d8, earlier: {} },
  mathcal: script,
  mathscr: script,
};

function inAlphabet(font: string, text: string): string | undefined {
  const alphabet = alphabets[font];
  const code = text.charCodeAt(0);
  if (!alphabet || (font === "mathbb" && text === "k")) return undefined; // the font has \Bbbk
  if (/^[a-z]$/.test(text)) return alphabet.earlier[text] ?? String.fromCodePoint(alphabet.small + code - 97);
  return /^\d$/.test(text) && alphabet.digits ? String.fromCodePoint(alphabet.digits + code - 48) : undefined;
}

/** Replaces the letters that an argument starts with. The n of \mathbb{R^n} and the x of \mathbb{E[x]} are meant plain. */
function respell(font: string, node: ParseNode): boolean {
  if (node.type === "ordgroup") return (node.body as ParseNode[]).every((child) => respell(font, child));
  if (node.type === "supsub" && node.base) respell(font, node.base as ParseNode);
  const letter = node.type === "mathord" || node.type === "textord" ? inAlphabet(font, node.text ?? "") : undefined;
  if (letter) Object.assign(node, { type: "alphabet", letter });
  return letter !== undefined;
}

type Letter = ParseNode & { text: string; letter: string };

function buildLetter({ text, letter, mode }: Letter, options: Options): Box {
  const upright = (symbol: string) =>
    internals._htmlGroupBuilders.textord?.({ type: "textord", mode, text: symbol }, options.withFont("mathrm")) as Box;
  if (text === "1") {
    // The indicator is drawn from KaTeX's own fonts, so that it needs none of the reader's.
    const stem = upright("l");
    stem.style.marginLeft = "-0.25em";
    return internals.makeSpan(["mord"], [upright("1"), stem], options);
  }
  const box = Object.assign(upright(text), { text: letter, italic: 0 });
  box.style.fontFamily = "math";
  return internals.makeSpan(["mord"], [box], options);
}

export function completeAlphabets(): void {
  type Definition = { handler: (...args: unknown[]) => ParseNode };
  const stock = internals.functions["\\mathbb"] as Definition;
  const handler = (...args: unknown[]) => {
    const node = stock.handler(...args);
    respell(node.font as string, node.body as ParseNode);
    return node;
  };
  for (const name of ["\\mathbb", "\\Bbb", "\\mathcal", "\\mathscr"]) internals.functions[name] = { ...stock, handler };
  internals.defineFunction({
    type: "alphabet",
    names: [],
    htmlBuilder: buildLetter,
    mathmlBuilder: ({ letter }: Letter) => new internals.MathNode("mi", [new internals.TextNode(letter)]),
  });
}
