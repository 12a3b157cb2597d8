// What the page's style sheet needs to know about a built formula.
import { type Box, internals } from "katex-internals";

/** Removes and returns the column of row numbers, if there is just one, so that it can stand beside the formula. */
export function detachNumbers(root: Box): Box | undefined {
  const found: [Box, Box][] = [];
  const search = (parent: Box) => {
    for (const child of parent.children ?? []) {
      if (child.classes?.[0] === "katex-tag") found.push([parent, child]);
      else search(child);
    }
  };
  search(root);
  if (!found[0] || found.length > 1) return undefined;
  const [parent, column] = found[0];
  parent.children = parent.children.filter((child) => child !== column);
  return column;
}

/** KaTeX joins neighbouring symbols but keeps only the first one's width. */
export function keepWidths(): void {
  const { canCombine } = internals;
  internals.canCombine = (first, second) => {
    const alike = first.classes[0] === second.classes[0] && first.classes[1] === second.classes[1];
    const combine = alike && first.skew === second.skew && canCombine(first, second);
    if (combine) first.width += second.width;
    return combine;
  };
}

/** The padding and fixed widths, in em, that KaTeX's style sheet gives by class. */
const padding: Record<string, number | undefined> = { nulldelimiter: 0.12, boxpad: 0.6, "x-arrow-pad": 1 };

/** Estimates a box's width in em. */
export function width(box: Box): number {
  if (box.estimate !== undefined) return box.estimate;
  const { children, classes, style } = box;
  if (style === undefined) return 0;
  const first = classes[0] as string;
  if (children === undefined) {
    // Characters outside KaTeX's fonts are taken to be square.
    const foreign = box.text > "\u2e7f" && box.text < "\ud800";
    return ((foreign ? box.text.length : box.width) + box.italic) * box.maxFontSize;
  }
  let inner = 0;
  for (let i = children.length; i--; ) {
    const part = width(children[i] as Box);
    if (first !== "vlist") inner += part;
    else if (part > inner) inner = part;
  }
  const extra = style.marginRight ?? style.width ?? style.paddingLeft ?? style.borderRightWidth;
  if (extra !== undefined) inner += Number.parseFloat(extra);
  if (style.minWidth !== undefined) inner = Math.max(inner, Number.parseFloat(style.minWidth));
  return inner + (padding[classes[classes.length - 1] as string] ?? 0);
}

/** Estimates the width, in em, of the widest part of a formula that cannot be broken across lines. */
export function unbreakableWidth(root: Box): number {
  return root.children.reduce((widest, part) => Math.max(widest, width(part)), 0);
}
