// Short cuts through KaTeX's parser, for an engine with no JIT, where every call and regular
// expression counts. Each falls back on KaTeX's own code, and none changes the result.
import {
  type Gullet,
  internals as katex,
  type Lexer,
  type ParseNode,
  type Parser,
  type Settings,
  type Token,
} from "katex-internals";
import { countParsed } from "./limits";

const combiningMarks = 0x300;
const plain = new Set("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");

/**
 * While this is on, all uses of a token or a symbol are one frozen object, which has no place in the source.
 * The few commands that change one, or ask where it is, then throw.
 */
let sharing = false;
const sharedTokens: Record<string, Token> = Object.create(null);
const sharedSymbols: Record<Parser["mode"], Record<string, ParseNode>> = {
  math: Object.create(null),
  text: Object.create(null),
};

export function share(on: boolean): void {
  sharing = on;
}

/** All that a symbol's look depends on, apart from the options. */
export const spell = (symbol: ParseNode) => symbol.type + symbol.mode + symbol.family + symbol.text;

export function speedUpParsing(): void {
  shortenLexer();
  shortenExpansion();
  shortenSymbols();
  shortenArguments();
}

/** KaTeX compiles its token pattern again for every formula and every use of a macro. */
function shortenLexer(): void {
  const stock = katex.Lexer.prototype;
  const { range } = katex.Token.prototype;
  const pattern = new katex.Lexer("", new katex.Settings({})).tokenRegex;

  function firstUse(text: string): Token {
    sharedTokens[text] = Object.freeze({ text, range });
    return sharedTokens[text];
  }

  class FastLexer implements Lexer {
    declare input: string;
    declare settings: Settings;
    declare catcodes: Record<string, number>;
    declare position: number;

    constructor(input: string, settings: Settings) {
      this.input = input;
      this.settings = settings;
      this.catcodes = { "%": 14, "~": 13 };
      this.position = 0;
    }

    get tokenRegex(): RegExp {
      return pattern;
    }

    lex(): Token {
      const { input, position: start } = this;
      const code = input.charCodeAt(start);
      let end = start + 1;
      let next = input.charCodeAt(end);
      let text: string | undefined;
      if (code === 92) {
        while ((next > 96 && next < 123) || (next > 63 && next < 91)) next = input.charCodeAt(++end);
        text = input.slice(start, end);
        if (end === start + 1 || text === "\\verb") text = undefined;
        while (next === 32 || next === 10 || next === 9 || next === 13) next = input.charCodeAt(++end);
      } else if (code === 32 ? next > 32 : code > 32 && code < 127 && code !== 37 && !(next >= combiningMarks)) {
        text = input[start];
      } else if (start === input.length) {
        text = "EOF";
        end = start;
      }
      if (text === undefined) return this.lexByPattern();
      this.position = end;
      if (!sharing) return { text, loc: { lexer: this, start, end }, range };
      return sharedTokens[text] ?? firstUse(text);
    }

    lexByPattern(): Token {
      pattern.lastIndex = this.position;
      // KaTeX's method calls itself after a comment, so it needs a view in which it is still there.
      const token = stock.lex.call(this.input[this.position] === "%" ? Object.create(this, original) : this);
      this.position = pattern.lastIndex;
      if (token.loc) token.loc.lexer = this;
      return token;
    }
  }
  const original = { lex: { value: stock.lex } };
  Object.setPrototypeOf(FastLexer.prototype, stock);
  katex.Lexer = FastLexer;
}

/** Most tokens are not macros. */
function shortenExpansion(): void {
  const builtIn = katex.macros;
  katex.Parser.prototype.fetch = function (this: Parser): Token {
    if (this.nextToken !== null) return this.nextToken;
    const gullet = this.gullet;
    let token = gullet.stack.pop() ?? gullet.lexer.lex();
    if (token.treatAsRelax || token.text in builtIn || token.text in gullet.macros.current) {
      gullet.stack.push(token);
      token = gullet.expandNextToken();
    }
    countParsed(token);
    this.nextToken = token;
    return token;
  };
  katex.Parser.prototype.consumeSpaces = function (this: Parser): void {
    while ((this.nextToken ?? this.fetch()).text === " ") this.nextToken = null;
  };
  katex.MacroExpander.prototype.popToken = function (this: Gullet): Token {
    return this.stack.pop() ?? this.lexer.lex();
  };
}

/** Most groups are one plain symbol. */
function shortenSymbols(): void {
  const { functions, symbols } = katex;
  const stock = katex.Parser.prototype.parseGroup;
  katex.Parser.prototype.parseGroup = function (this: Parser, name, breakOn) {
    const text = (this.nextToken ?? this.fetch()).text;
    const mode = this.mode;
    let symbol = sharing ? sharedSymbols[mode][text] : undefined;
    if (symbol === undefined) {
      const isPlain = sharing && text in symbols[mode] && !(text in functions) && text <= "z";
      const parsed = stock.call(this, name, breakOn);
      if (!isPlain || !parsed) return parsed;
      // A copy must not take the spelling, since it may differ.
      symbol = Object.defineProperty(parsed, "spelling", { value: spell(parsed) });
      sharedSymbols[mode][text] = Object.freeze(symbol);
    }
    this.nextToken = null;
    return symbol;
  };
}

/** Many arguments are one letter or digit, as in \mathbf{x}. KaTeX would read each twice, and open a scope for it. */
function shortenArguments(): void {
  const stock = katex.Parser.prototype.parseArgumentGroup;
  katex.Parser.prototype.parseArgumentGroup = function (this: Parser, optional, mode) {
    const { stack, lexer, macros } = this.gullet;
    const { input, position } = lexer;
    const text = input[position + 1] as string;
    const isNext = !optional && !mode && stack.length === 0 && this.nextToken === null;
    if (
      !isNext ||
      input[position] !== "{" ||
      input[position + 2] !== "}" ||
      !plain.has(text) ||
      text in macros.current
    ) {
      return stock.call(this, optional, mode);
    }
    lexer.position++;
    const body = [this.parseGroup("atom")];
    lexer.position++;
    return { type: "ordgroup", mode: this.mode, body };
  };
}
