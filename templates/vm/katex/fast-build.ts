// Short cuts through KaTeX's building and printing of boxes. None changes the result.
// QuickJS runs iterators and template strings about twice as slowly as indexed loops and +.
// biome-ignore-all lint/style/useTemplate: see above
import { type Box, internals as katex, type Markup, type MathNode, type Options } from "katex-internals";

/** Remembers a pure function's results, forgetting them all when there are many. */
function remember<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size > 20_000) known.clear();
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

export function speedUpBuilding(): void {
  shortenBoxes();
  shareOptions();
  copySymbols();
  shortenMarkup();
}

function shortenBoxes(): void {
  const { Anchor, DocumentFragment, Span, scriptFromCodepoint } = katex;
  katex.makeEm = remember(katex.makeEm);
  katex.scriptFromCodepoint = (code) => (code < 0x100 ? null : scriptFromCodepoint(code));
  katex.createClass = (classes) => (classes.includes("") ? classes.filter(Boolean) : classes).join(" ");
  katex.checkPartialGroup = (box) => {
    const kind = box.constructor;
    return (kind === Span ? box.classes.includes("enclosing") : kind === DocumentFragment || kind === Anchor)
      ? box
      : null;
  };

  function FastSpan(this: Box, classes: string[], children: Box[], style: Box["style"]) {
    let height = 0;
    let depth = 0;
    let maxFontSize = 0;
    for (let i = children.length; i--; ) {
      const child = children[i] as Box;
      if (child.height > height) height = child.height;
      if (child.depth > depth) depth = child.depth;
      if (child.maxFontSize > maxFontSize) maxFontSize = child.maxFontSize;
    }
    this.classes = classes;
    this.children = children;
    this.style = style;
    this.height = height;
    this.depth = depth;
    this.maxFontSize = maxFontSize;
  }
  FastSpan.prototype = Span.prototype;
  Span.prototype.setAttribute = function (this: Box, name, value) {
    this.attributes = { ...this.attributes, [name]: value };
  };
  const Fast = FastSpan as unknown as new (...args: Parameters<typeof FastSpan>) => Box;
  katex.makeSpan = (classes, children, options, style) => {
    const span = new Fast(classes || [], children || [], style || {});
    if (options) {
      if (options.style.isTight()) span.classes.push("mtight");
      const colour = options.getColor();
      if (colour) span.style.color = colour;
    }
    return span;
  };
}

/** Options never change, so each need derive a style or font only once. */
function shareOptions(): void {
  type Sharing = Options & { styles?: Options[]; fonts?: Record<string, Options> };
  const prototype = katex.Options.prototype;
  const { havingStyle, withFont } = prototype;
  prototype.havingStyle = function (this: Sharing, style) {
    this.styles ??= [];
    this.styles[style.id] ??= havingStyle.call(this, style);
    return this.styles[style.id] as Options;
  };
  prototype.withFont = function (this: Sharing, font) {
    this.fonts ??= {};
    this.fonts[font] ??= withFont.call(this, font);
    return this.fonts[font];
  };
}

/** A symbol is looked up once for each set of options. Every use is a whole copy, so no two formulas share a node. */
function copySymbols(): void {
  const { _htmlGroupBuilders: builders, SymbolNode } = katex;
  const symbols = SymbolNode.prototype;
  for (const type of ["mathord", "textord", "atom"]) {
    const build = builders[type] as (typeof builders)[string];
    builders[type] = (node, options) => {
      const name = type + node.mode + node.family + node.text;
      options.symbols ??= new Map();
      let model = options.symbols.get(name);
      if (model === undefined) {
        model = build(node, options);
        if (model.constructor !== SymbolNode) return model;
        options.symbols.set(name, model);
      }
      const { height, depth, maxFontSize, italic, text, skew, width } = model;
      const classes = [...model.classes];
      const style = { ...model.style };
      const copy = { __proto__: symbols, classes, style, height, depth, maxFontSize, italic, text, skew, width };
      return copy as unknown as Box;
    };
  }
}

function shortenMarkup(): void {
  const { createClass, makeEm } = katex;
  const escaped = remember(katex.escape);
  const hyphenated = remember(katex.hyphenate);
  const classAttribute = remember((classes: string) => ` class="${escaped(classes)}"`);
  const firstClass: Record<string, string | undefined> = Object.create(null);

  /** Without KaTeX's trusted commands, a style holds only lengths, keywords and colours, so needs no escaping. */
  function opening(box: Box, declarations: string): string {
    const { classes, style } = box;
    let text = "<span";
    if (classes.length === 1) {
      const name = classes[0] as string;
      firstClass[name] ??= classAttribute(name);
      text += firstClass[name];
    } else if (classes.length > 1) text += classAttribute(createClass(classes));
    for (const name in style) {
      if (style[name] !== undefined) declarations += hyphenated(name) + ":" + style[name] + ";";
    }
    return declarations ? text + ' style="' + declarations + '"' : text;
  }
  function attributes(values: Record<string, string>): string {
    let text = "";
    for (const name in values) text += ` ${name}="${escaped(values[name] as string)}"`;
    return text;
  }

  katex.Span.prototype.toMarkup = function (this: Box) {
    let text = opening(this, "") + (this.attributes ? attributes(this.attributes) + ">" : ">");
    for (let i = 0, { children } = this, n = children.length; i < n; i++) {
      const child = children[i] as Box;
      text += child.toMarkup();
    }
    return text + "</span>";
  };
  katex.SymbolNode.prototype.toMarkup = function (this: Box) {
    const start = opening(this, this.italic > 0 ? "margin-right:" + makeEm(this.italic) + ";" : "");
    return start === "<span" ? escaped(this.text) : start + ">" + escaped(this.text) + "</span>";
  };
  katex.MathNode.prototype.toMarkup = function (this: MathNode) {
    let text = "<" + this.type + attributes(this.attributes);
    text += this.classes.length ? ` class ="${escaped(createClass(this.classes))}">` : ">";
    for (let i = 0, { children } = this, n = children.length; i < n; i++) {
      const child = children[i] as Markup;
      text += child.toMarkup();
    }
    return text + "</" + this.type + ">";
  };
  katex.TextNode.prototype.toMarkup = function (this: { text: string }) {
    return escaped(this.text);
  };
}
