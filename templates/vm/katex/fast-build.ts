// Short cuts through KaTeX's building and printing of boxes. None changes the result.
// QuickJS runs iterators and template strings about twice as slowly as indexed loops and +.
// biome-ignore-all lint/style/useTemplate: see above
import {
  type Box,
  type Builder,
  internals as katex,
  type Markup,
  type MathNode,
  type Options,
  type ParseNode,
} from "katex-internals";
import { spell } from "./fast-parse";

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
  const { Span, scriptFromCodepoint } = katex;
  katex.makeEm = remember(katex.makeEm);
  katex.scriptFromCodepoint = (code) => (code < 0x100 ? null : scriptFromCodepoint(code));
  katex.createClass = (classes) => (classes.includes("") ? classes.filter(Boolean) : classes).join(" ");

  const spans = Span.prototype;
  spans.setAttribute = function (this: Box, name, value) {
    this.attributes = { ...this.attributes, [name]: value };
  };
  katex.makeSpan = (given, content, options, declarations) => {
    const classes = given || [];
    const children = content || [];
    const style = declarations || {};
    let height = 0;
    let depth = 0;
    let maxFontSize = 0;
    for (let i = children.length; i--; ) {
      const child = children[i] as Box;
      if (child.height > height) height = child.height;
      if (child.depth > depth) depth = child.depth;
      if (child.maxFontSize > maxFontSize) maxFontSize = child.maxFontSize;
    }
    if (options) {
      options.look ??= { tight: options.style.isTight(), colour: options.getColor() };
      if (options.look.tight) classes[classes.length] = "mtight";
      if (options.look.colour) style.color = options.look.colour;
    }
    return { __proto__: spans, classes, children, style, height, depth, maxFontSize } as unknown as Box;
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

/** A symbol is built once for each set of options. A use inherits from that, with its own copy of all that KaTeX changes in place. */
function copySymbols(): void {
  const { _htmlGroupBuilders: html, _mathmlGroupBuilders: mathML, SymbolNode } = katex;
  for (const type of ["mathord", "textord", "atom"]) {
    const [buildBox, buildMathML] = [html[type] as Builder<Box>, mathML[type] as Builder<MathNode>];
    const modelsOf = (node: ParseNode, options: Options) => {
      options.symbols ??= new Map();
      const name = node.spelling ?? spell(node);
      let models = options.symbols.get(name);
      if (models === undefined) {
        models = { box: undefined, mathML: undefined };
        options.symbols.set(name, models);
      }
      return models;
    };
    html[type] = (node, options) => {
      const models = modelsOf(node, options);
      const model = models.box ?? buildBox(node, options);
      if (model.constructor !== SymbolNode) return model;
      models.box = model;
      const of = model.classes;
      const classes = of.length === 1 ? [of[0]] : of.length === 2 ? [of[0], of[1]] : [...of];
      return { __proto__: model, classes, style: { ...model.style } } as unknown as Box;
    };
    mathML[type] = (node, options) => {
      const models = modelsOf(node, options);
      models.mathML ??= buildMathML(node, options);
      const model = models.mathML;
      const children = [{ __proto__: model.children[0] }];
      return { __proto__: model, attributes: { ...model.attributes }, children, classes: [] } as unknown as MathNode;
    };
  }
}

function shortenMarkup(): void {
  const { createClass, makeEm } = katex;
  const escaped = remember(katex.escape);
  const properties: Record<string, string> = Object.create(null);

  /** The start of a span's tag, found by one step for each class. */
  interface Start {
    text?: string;
    with: Record<string, Start>;
  }
  const starts: Start = { text: "<span", with: Object.create(null) };

  /** Without KaTeX's trusted commands, a style holds only lengths, keywords and colours, so needs no escaping. */
  function opening(classes: string[], style: Box["style"], declarations: string): string {
    let start = starts;
    for (let i = 0, n = classes.length; i < n; i++) {
      start = start.with[classes[i] as string] ??= { text: undefined, with: Object.create(null) };
    }
    start.text ??= `<span class="${escaped(createClass(classes))}"`;
    for (const name in style) {
      const value = style[name];
      if (value === undefined) continue;
      properties[name] ??= katex.hyphenate(name) + ":";
      declarations += properties[name] + value + ";";
    }
    return declarations ? start.text + ' style="' + declarations + '"' : start.text;
  }
  function attributes(values: Record<string, string>): string {
    let text = "";
    for (const name in values) text += " " + name + '="' + escaped(values[name] as string) + '"';
    return text;
  }

  katex.Span.prototype.toMarkup = function (this: Box) {
    let text = opening(this.classes, this.style, "") + (this.attributes ? attributes(this.attributes) + ">" : ">");
    const children = this.children;
    for (let i = 0, n = children.length; i < n; i++) text += (children[i] as Box).toMarkup();
    return text + "</span>";
  };
  katex.SymbolNode.prototype.toMarkup = function (this: Box) {
    const start = opening(this.classes, this.style, this.italic > 0 ? "margin-right:" + makeEm(this.italic) + ";" : "");
    return start === "<span" ? escaped(this.text) : start + ">" + escaped(this.text) + "</span>";
  };
  katex.MathNode.prototype.toMarkup = function (this: MathNode) {
    let text = "<" + this.type + attributes(this.attributes);
    text += this.classes.length ? ` class ="${escaped(createClass(this.classes))}">` : ">";
    const children = this.children;
    for (let i = 0, n = children.length; i < n; i++) text += (children[i] as Markup).toMarkup();
    return text + "</" + this.type + ">";
  };
  katex.TextNode.prototype.toMarkup = function (this: { text: string }) {
    return escaped(this.text);
  };
}
