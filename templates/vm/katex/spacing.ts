// The spaces between atoms, by KaTeX's tables of rules 5, 6 and 20 in The TeXbook, appendix G. KaTeX's own walk also
// looks into links and HTML classes, which we refuse, and so is much slower. The result is the same.
import { type Box, internals as katex, type Options } from "katex-internals";
import { width } from "./layout";
import { printed } from "./pieces";

export function speedUpSpacing(): void {
  const { buildExpression$1: stock, binLeftCanceller, binRightCanceller, makeSpan, spacings, tightSpacings } = katex;

  /** A binary operator that lacks an operand is an ordinary atom. */
  function cancelOperators(boxes: Box[], left: string, isRoot: boolean): void {
    let before = [left];
    for (let i = 0, n = boxes.length; i < n; i++) {
      const classes = (boxes[i] as Box).classes;
      if (classes.includes("mspace")) {
        if (isRoot && classes.includes("katex-newline")) before = ["leftmost"];
        continue;
      }
      if (before[0] === "mbin" && binRightCanceller.has(classes[0])) before[0] = "mord";
      else if (classes[0] === "mbin" && binLeftCanceller.has(before[0])) classes[0] = "mord";
      before = classes;
    }
  }

  function withSpaces(boxes: Box[], left: string, isRoot: boolean, options: Options): Box[] {
    const spaced: Box[] = [];
    let before = left;
    for (let i = 0, n = boxes.length; i < n; i++) {
      const box = boxes[i] as Box;
      const classes = box.classes;
      if (!classes.includes("mspace")) {
        const kind = classes[0] as string;
        const usual = spacings[before]?.[kind];
        const space = usual && (classes.includes("mtight") ? tightSpacings[before]?.[kind] : usual);
        if (space) spaced.push(glue(space, options));
        before = kind;
      } else if (isRoot && classes.includes("katex-newline")) before = "leftmost";
      spaced.push(box);
    }
    return spaced;
  }

  katex.buildExpression$1 = (nodes, options, group, surrounding) => {
    const sole = nodes.length === 1 && nodes[0]?.type;
    if (!group || sole === "sizing" || sole === "styling") return stock(nodes, options, group, surrounding);
    const boxes = stock(nodes, options, false);
    const left = surrounding?.[0] ?? "leftmost";
    boxes.push(makeSpan([surrounding?.[1] ?? "rightmost"], [], options));
    cancelOperators(boxes, left, group === "root");
    const spaced = withSpaces(boxes, left, group === "root", options);
    spaced.pop();
    return spaced;
  };
}

/** Nothing changes a space between atoms, so its uses are one frozen node. */
function glue(length: { number: number }, options: Options): Box {
  options.glue ??= [];
  let shared = options.glue[length.number];
  if (shared === undefined) {
    const box = katex.makeGlue(length, options);
    for (const part of [box.classes, box.style, box.children]) Object.freeze(part);
    shared = options.glue[length.number] = printed(box, { __proto__: box, estimate: width(box) }) as Box;
  }
  return shared;
}
