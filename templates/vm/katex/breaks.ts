// Where a line of a display may break, and how willingly. The order is that of The TeXbook, chapter 19:
// between formulas, before relations, before operators, and only then inside brackets.
import type { Box } from "katex-internals";
import { width } from "./layout";

/** A symbol, subformula or space. A break before it has a rank, lowest first, if one is allowed there. */
export interface Atom {
  box: Box;
  kind: string;
  width: number;
  rank: number;
}

export const ranks = { formula: 0, relation: 1, sum: 2, product: 3, bracket: 4, factor: 6.5, never: Infinity };

/** In em. Brackets or words narrower than this are never broken. */
const small = 9;

export const isBlank = (atom: Atom) => atom.kind === "mspace" || (atom.kind === "mord" && atom.width === 0);
const isText = ({ kind, box, width }: Atom) => kind === "word" || (box.classes?.[1] === "text" && width > 1.2);
export const total = (atoms: Atom[]) => atoms.reduce((sum, atom) => sum + atom.width, 0);

/** Lays open \left … \right, with or without an exponent, and \text. Braces stay shut, as they do in TeX. */
function open(box: Box, into: Atom[]): void {
  const kind = box.classes?.[0] ?? "";
  const size = width(box);
  if (size > small && kind === "minner" && ["mopen", "minner"].includes(box.children?.[0]?.classes?.[0] as string)) {
    for (const child of box.children) open(child, into);
  } else if (
    size > small &&
    kind === "mord" &&
    box.classes[1] === "text" &&
    box.children.every((child) => child.classes)
  ) {
    for (const child of box.children) for (const word of words(child)) into.push(word);
  } else into.push({ box, kind, width: size, rank: ranks.never });
}

function words(box: Box): Atom[] {
  if (box.children) return [{ box, kind: "word", width: width(box), rank: ranks.never }];
  return box.text.split(/(?<=[\u00a0，。；、])/).map((text, i, all) => {
    const share = { text, width: (box.width * text.length) / box.text.length, italic: all[i + 1] ? 0 : box.italic };
    const word: Box = Object.assign(Object.create(box), share);
    return { box: word, kind: "word", width: width(word), rank: ranks.never };
  });
}

/** Whether an atom opens or closes |x| or ‖x‖. An exponent hides the bar inside a box. */
function isBar({ box, kind }: Atom, inBars: boolean): boolean {
  if (kind !== "mord" || (box.children && !inBars)) return false;
  const text = box.children ? box.toMarkup() : box.text;
  return (text.includes("∣") || text.includes("∥")) && text.split(/∣∣|[∣∥]/).length % 2 === 0;
}

/** The rank of a break between two atoms, outside all brackets or directly inside one. */
function rankBetween(before: Atom, after: Atom, space: Atom[], inBracket: boolean): number {
  const has = (name: string) => space.some(({ box }) => box.classes.includes(name));
  if (has("nobreak") || after.kind === "mclose" || after.kind === "mpunct" || after.kind === "msupsub")
    return ranks.never;
  if (before.kind === "mrel" || before.kind === "mbin" || before.kind === "mopen") return ranks.never;
  if (total(space) > 0.95 && after.kind !== "mbin") return ranks.formula;
  if (after.kind === "mrel") return inBracket && after.box.text === "∣" ? ranks.formula : ranks.relation;
  if (after.kind === "mbin") return /[+−±∓∪∨⊕]/.test(after.box.text ?? "") ? ranks.sum : ranks.product;
  if (before.kind === "mpunct") return inBracket ? ranks.formula + 0.5 : ranks.product;
  if (has("allowbreak")) return ranks.sum;
  if (before.kind === "word" && after.kind === "word") {
    return /[\u00a0，。；、]$/.test(before.box.text ?? "") ? ranks.product : ranks.never;
  }
  if (isText(before) || isText(after)) {
    return after.kind === "mopen" || after.width < 0.4 ? ranks.never : ranks.product;
  }
  // Between factors. A function keeps its argument, though a sum or an integral may lose its own.
  const isFunction = before.kind === "mop" && before.box.height + before.box.depth < 1.3;
  const ends = before.kind === "mclose" || before.kind === "minner" || before.width > 2.5 || total(space) > 0.1;
  const begins = after.kind === "mop" || after.width > 2.5 || (before.kind !== "mord" && after.width > 0.4);
  return ends && begins && !isFunction ? ranks.factor : ranks.never;
}

/** The boxes of one line as ranked atoms. */
export function atomsOf(boxes: Box[]): Atom[] {
  const atoms: Atom[] = [];
  for (const box of boxes) open(box, atoms);
  const brackets: { at: number; isBar: boolean }[] = [];
  const close = (end: number) => {
    const inside = atoms.slice((brackets.pop()?.at ?? end) + 1, end);
    if (total(inside) < small) for (const atom of inside) atom.rank = ranks.never;
  };
  let previous = -1;
  let related = false;
  let joint: Atom | undefined;
  atoms.forEach((atom, i) => {
    if (isBlank(atom)) return;
    // A bar that is still open at a relation or a bracket's end stood alone, as in p(x|y).
    if ((atom.kind === "mrel" || atom.kind === "mclose") && brackets.at(-1)?.isBar) brackets.pop();
    const inBars = brackets.at(-1)?.isBar === true;
    const bar = isBar(atom, inBars);
    const before = atoms[previous];
    if (before && !(inBars && (bar || brackets.at(-1)?.at === previous))) {
      const rank = rankBetween(before, atom, atoms.slice(previous + 1, i), brackets.length > 0);
      atom.rank = rank + ranks.bracket * brackets.length;
    }
    // Between two relations, a comma or a word such as "and" parts two formulas.
    if (atom.rank === ranks.formula) [related, joint] = [false, undefined];
    if (brackets.length === 0 && related && atom.rank === ranks.product && atom.kind !== "mbin") {
      joint ??= atom;
    }
    if (brackets.length === 0 && atom.kind === "mrel") {
      if (joint) joint.rank = ranks.formula;
      [related, joint] = [true, undefined];
    }
    if (atom.kind === "mclose" || (bar && inBars)) close(i);
    else if (atom.kind === "mopen" || bar) brackets.push({ at: i, isBar: bar });
    previous = i;
  });
  return atoms;
}
