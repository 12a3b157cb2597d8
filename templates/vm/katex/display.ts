// Chooses how a formula is laid out: as KaTeX does, in lines that fold, or as a grid. styles/parts/fold.css does the rest.
import { type Box, internals, type Options, type ParseNode } from "katex-internals";
import { buildGrid, soleAlignment } from "./alignment";
import { foldLines, narrowest } from "./fold";
import { detachNumbers, unbreakableWidth, width } from "./layout";
import { hasTable } from "./limits";

export interface Layout {
  html: string;
  /** In em, the least width that it needs. */
  least: number;
  /** Declarations for the element that holds the formula and its numbers. */
  hints?: string[];
  /** The numbers of its rows. */
  column?: Box;
}

function whole(root: Box): Layout {
  const html = root.toMarkup();
  const column = hasTable() && html.includes('"katex-tag') ? detachNumbers(root) : undefined;
  return { html: column ? root.toMarkup() : html, least: unbreakableWidth(root), column };
}

export const layOutWhole = (tree: ParseNode[], options: Options) => whole(internals.buildHTML(tree, options));

export function layOutDisplay(tree: ParseNode[], options: Options): Layout {
  const alignment = soleAlignment(tree);
  if (alignment) {
    const { root, least, numbers, columns, stackBelow } = buildGrid(...alignment, options);
    const hints = [columns > 1 ? `--tracks:repeat(${columns - 1},max-content) auto` : "--tracks:auto"];
    if (numbers) hints.push("--numbered:1");
    // In tens of ems of text, in which a formula is a tenth larger and a column of numbers takes three or so.
    if (stackBelow) hints.push(`--stack:${((1.1 * (stackBelow + 0.3 + (numbers ? 3 : 0))) / 10).toFixed(2)}`);
    return { html: root.toMarkup(), least, hints, column: numbers };
  }
  const root = internals.buildHTML(tree, options);
  if (width(root) <= narrowest || (hasTable() && root.toMarkup().includes('"katex-tag'))) return whole(root);
  const { least, depth } = foldLines(root);
  return { html: root.toMarkup(), least, hints: depth === undefined ? [] : [`--depth:${internals.makeEm(depth)}`] };
}
