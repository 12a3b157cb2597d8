// A book sets the same small pieces, such as \mathbf{x}_t, thousands of times. Each is built once for each set of
// options, and what is remembered is frozen: a use is a new node, whose children are already printed.
// biome-ignore-all lint/style/useTemplate: QuickJS joins strings twice as quickly with +
import {
  type Box,
  type Builder,
  internals as katex,
  type Markup,
  type MathNode,
  type ParseNode,
} from "katex-internals";
import { spell } from "./fast-parse";
import { width } from "./layout";

const longestKey = 300;

/** Spells out a small tree of the commonest nodes. It is undefined for any other tree. */
function key(node: ParseNode | null | undefined): string | undefined {
  if (!node) return "-";
  switch (node.type) {
    case "mathord":
    case "textord":
    case "atom":
      return node.spelling ?? spell(node);
    case "supsub":
      return join("S", node.base, node.sup, node.sub);
    case "font":
      return join("F" + node.font, node.body);
    case "accent":
      return join("A" + node.mode + node.label, node.base);
    case "genfrac":
      return node.hasBarLine && !node.barSize && !node.continued && !node.leftDelim && !node.rightDelim
        ? join("Q", node.numer, node.denom)
        : undefined;
    case "ordgroup":
      return node.semisimple ? undefined : join("G", ...(node.body as ParseNode[]));
  }
  return undefined;
}

function join(kind: string, ...nodes: unknown[]): string | undefined {
  let text = "\n" + kind;
  for (let i = 0; i < nodes.length; i++) {
    const part = key(nodes[i] as ParseNode);
    if (part === undefined || text.length > longestKey) return undefined;
    text += part + "\t";
  }
  return text + "\r";
}

/** A node as its markup, with what its parent's layout may ask of it. */
export function printed(node: Markup, measures: object): Markup {
  const markup = node.toMarkup();
  return Object.freeze(Object.assign(measures, { toMarkup: () => markup }));
}

/** `recipe` returns a function that makes a node like the one built, or nothing if that cannot be done. */
function remembering<Node>(
  build: Builder<Node>,
  shelf: "boxes" | "mathML",
  recipe: (built: Node) => (() => Node) | undefined,
): Builder<Node> {
  return (node, options) => {
    const name = key(node);
    if (name === undefined) return build(node, options);
    options[shelf] ??= new Map();
    let make = options[shelf].get(name) as (() => Node) | undefined;
    if (make === undefined) {
      const built = build(node, options);
      make = recipe(built);
      if (make === undefined) return built;
      options[shelf].set(name, make);
    }
    return make();
  };
}

/** KaTeX looks into a span of one child for the symbol under an accent, so those are built each time. */
function boxRecipe(box: Box): (() => Box) | undefined {
  if (box.constructor !== katex.Span || box.attributes || holdsOneSymbol(box)) return undefined;
  const { classes, style, height, depth, maxFontSize, italic } = box;
  const spans = katex.Span.prototype;
  const parts = box.children.map((child) => printed(child, { estimate: width(child) }));
  return () => {
    const made = {
      __proto__: spans,
      height,
      depth,
      maxFontSize,
      italic,
      classes: [...classes],
      style: { ...style },
      children: [...parts],
    };
    return made as unknown as Box;
  };
}

function holdsOneSymbol(box: Box): boolean {
  return box.children === undefined || (box.children.length === 1 && holdsOneSymbol(box.children[0] as Box));
}

/** KaTeX joins the base of 1^2 to the digits before it, so a number's script is built each time. */
function mathMLRecipe({ type, attributes, children }: MathNode): (() => MathNode) | undefined {
  if ((children[0] as MathNode).type === "mn") return undefined;
  const parts = children.map((child) => {
    const text = (child as MathNode).toText(); // for \operatorname
    return printed(child, { toText: () => text });
  });
  return () => Object.assign(new katex.MathNode(type, [...parts]), { attributes: { ...attributes } });
}

export function rememberPieces(): void {
  const { _htmlGroupBuilders: html, _mathmlGroupBuilders: mathML } = katex;
  for (const type of ["supsub", "font", "accent", "genfrac", "ordgroup"]) {
    html[type] = remembering(html[type] as Builder<Box>, "boxes", boxRecipe);
  }
  for (const type of ["supsub", "accent", "genfrac"]) {
    mathML[type] = remembering(mathML[type] as Builder<MathNode>, "mathML", mathMLRecipe);
  }
}
