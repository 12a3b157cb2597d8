// The parts of KaTeX that prepare/katex.ts lays open, as far as we use them.
declare module "katex-internals" {
  export interface Location {
    lexer: Lexer;
    start: number;
    end: number;
  }
  export interface Token {
    text: string;
    loc?: Location | null;
    noexpand?: boolean;
    treatAsRelax?: boolean;
    range(last: Token, text: string): Token;
  }
  export interface Lexer {
    input: string;
    settings: Settings;
    tokenRegex: RegExp;
    catcodes: Record<string, number>;
    /** Ours: see fast-parse.ts. */
    position: number;
    lex(): Token;
  }
  /** Tokens are in reverse order, here and on the gullet's stack. */
  export interface Expansion {
    tokens: Token[];
    numArgs: number;
  }
  export type Macro = string | Expansion | ((gullet: Gullet) => string | Expansion);
  export interface Gullet {
    lexer: Lexer;
    stack: Token[];
    macros: {
      current: Record<string, Macro>;
      get(name: string): Macro | undefined;
      set(name: string, macro: Macro): void;
    };
    future(): Token;
    popToken(): Token;
    pushTokens(tokens: Token[]): void;
    consumeSpaces(): void;
    consumeArg(delimiters?: string[]): { tokens: Token[] };
    consumeArgs(count: number, delimiters?: string[][]): Token[][];
    isDefined(name: string): boolean;
    expandOnce(expandableOnly?: boolean): number | boolean;
    expandNextToken(): Token;
    _getExpansion(name: string): Expansion | null | undefined;
  }
  export interface Settings {
    displayMode: boolean;
    globalGroup: boolean;
    macros: Record<string, Macro>;
  }
  export interface ParseNode {
    type: string;
    mode: string;
    text?: string;
    /** Ours: see fast-parse.ts. */
    spelling?: string;
    [field: string]: unknown;
  }
  export interface Parser {
    mode: "math" | "text";
    gullet: Gullet;
    settings: Settings;
    nextToken: Token | null;
    fetch(): Token;
    consumeSpaces(): void;
    parse(): ParseNode[];
    subparse(tokens: Token[]): ParseNode[];
    parseExpression(breakOnInfix: boolean): ParseNode[];
    parseGroup(name: string, breakOn?: string): ParseNode | null;
    parseArgumentGroup(optional: boolean, mode?: string): ParseNode | null;
    parseFunction(breakOn?: string, name?: string): ParseNode | null;
  }
  export interface EnvironmentContext {
    parser: Parser;
    envName: string;
    mode: string;
  }
  export interface Environment {
    numArgs: number;
    handler(context: EnvironmentContext, args: ParseNode[]): ParseNode;
  }
  export interface Options {
    style: { id: number; isTight(): boolean };
    getColor(): string | undefined;
    havingStyle(style: Options["style"]): Options;
    withFont(font: string): Options;
    /** Ours: see fast-build.ts. */
    symbols?: Map<string, { box?: Readonly<Box>; mathML?: Readonly<MathNode> }>;
    look?: { tight: boolean; colour?: string };
    /** Ours: see pieces.ts. */
    boxes?: Map<string, unknown>;
    mathML?: Map<string, unknown>;
    glue?: Box[];
  }
  export interface Markup {
    toMarkup(): string;
  }
  /** A node of the HTML tree. Symbols have text and a width, and the others have children. */
  export interface Box extends Markup {
    classes: string[];
    style: Record<string, string | undefined>;
    attributes?: Record<string, string>;
    setAttribute(name: string, value: string): void;
    children: Box[];
    height: number;
    depth: number;
    maxFontSize: number;
    text: string;
    width: number;
    italic: number;
    skew: number;
    /** Ours: the width of a node that is already printed. */
    estimate?: number;
  }
  export interface MathNode extends Markup {
    type: string;
    classes: string[];
    attributes: Record<string, string>;
    children: Markup[];
    toText(): string;
  }
  export type Builder<Node> = (node: ParseNode, options: Options) => Node;
  /** In mu, by the kinds of atom on the left and on the right. */
  type Spacings = Record<string, Record<string, { number: number }>>;
  interface Class<Instance, Args extends unknown[] = never> {
    new (...args: Args): Instance;
    prototype: Instance;
  }

  export const internals: {
    Lexer: Class<Lexer, [string, Settings]>;
    MacroExpander: Class<Gullet>;
    MathNode: Class<MathNode, [string, Markup[]]>;
    Options: Class<Options>;
    Parser: Class<Parser, [string, Settings]>;
    Settings: Class<Settings, [object]>;
    SourceLocation: Class<Location, [Lexer, number, number]>;
    Span: Class<Box>;
    SymbolNode: Class<Box, [string]>;
    TextNode: Class<Markup & { text: string }, [string]>;
    Token: Class<Token, [string, Token["loc"]?]>;
    binLeftCanceller: Set<string | undefined>;
    binRightCanceller: Set<string | undefined>;
    buildExpression$1(nodes: ParseNode[], options: Options, group: boolean | "root", surrounding?: string[]): Box[];
    buildHTML(tree: ParseNode[], options: Options): Box;
    buildMathML(tree: ParseNode[], source: string, options: Options, display: boolean): Markup;
    calculateSize(size: object, options: Options): number;
    canCombine(first: Box, second: Box): boolean;
    createClass(classes: string[]): string;
    defineFunction(specification: object): void;
    environments: Record<string, Environment>;
    escape(text: string): string;
    functions: Record<string, unknown>;
    hyphenate(name: string): string;
    macros: Record<string, Macro>;
    makeEm(length: number): string;
    makeGlue(length: object, options: Options): Box;
    makeSpan(classes?: string[], children?: Box[], options?: Options, style?: Box["style"]): Box;
    optionsFromSettings(settings: Settings): Options;
    scriptFromCodepoint(code: number): string | null;
    spacings: Spacings;
    symbols: Record<"math" | "text", Record<string, { group: string }>>;
    tightSpacings: Spacings;
    _htmlGroupBuilders: Record<string, Builder<Box>>;
    _mathmlGroupBuilders: Record<string, Builder<MathNode>>;
  };
}
