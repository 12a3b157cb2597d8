// Reads a number as people type it. What is not plainly one number has no reading, and is never taken for another.

/** The values that a text may stand for on a page in the given language. There is rarely more than one. */
export function readings(typed: string, language: string): number[] {
  const text = plainCharacters(typed);
  const withPoint = evaluate(text, ".", ",", /^(zh|ja|ko)\b/.test(language));
  const withComma = evaluate(text, ",", ".", false);
  if (!(0.5).toLocaleString(language).includes(",")) return withPoint.length > 0 ? withPoint : withComma;
  // In German 1.234 may be either, since the book's formulas and figures write a decimal point.
  return text.includes(",") && withComma.length > 0 ? withComma : [...withComma, ...withPoint];
}

const plainMarks: [RegExp, string][] = [
  [/[\p{Pd}−]/gu, "-"],
  [/[。٫]/g, "."],
  [/[،٬]/g, ","],
  [/[⁄∕÷]/g, "/"],
  [/٪/g, "%"],
  [/\*\*/g, "^"],
  [/[x*·⋅∙]|\\times|\\cdot/g, "×"],
  [/’/g, "'"],
  [/\p{Cf}/gu, ""],
  [/[\s又]+/g, " "],
  [/ ?([-+/^×%]) ?/g, "$1"],
  [/\^[({]([-+]?\d+)[)}]/g, "^$1"],
];

function plainCharacters(typed: string): string {
  // NFKC would join these to the digits before them, and make 13/4 of 1¾ and 103 of 10³.
  const spelt = typed
    .replace(/[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+/g, (fraction) => ` ${fraction.normalize("NFKC")}`)
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize("NFKC")}`);
  if (/\p{No}/u.test(spelt)) return "";
  const ascii = spelt
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Nd}/gu, asciiDigit);
  return plainMarks.reduce((text, [mark, plain]) => text.replace(mark, plain), ascii).trim();
}

/** Unicode keeps each script's digits in a run from 0 to 9. */
function asciiDigit(digit: string): string {
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) ?? 0) - below - 1))) below++;
  return String(below % 10);
}

/** Reads a text under one convention. Digits may be grouped in threes, in India's way, or in myriads. */
function evaluate(text: string, point: string, group: string, myriads: boolean): number[] {
  const fours = myriads ? String.raw`|[1-9]\d{0,3}(?:[${group} ]\d{4})+` : "";
  const whole = String.raw`(?:\d+|[1-9]\d{0,2}(?:[${group} ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}${fours})`;
  const decimals = String.raw`(?:\d{3} )*\d+`;
  const decimal = `(?:${whole}(?:[${point}](?:${decimals})?)?|[${point}]${decimals})`;
  const term = new RegExp(String.raw`^([-+]?)(${decimal})(?:(e|×10\^|\^)([-+]?\d+))?$`);

  const termValue = (part: string): number => {
    const [, sign, digits, operator, power = "0"] = part.match(term) ?? [];
    const plain = digits?.replace(new RegExp(`[${group} ']`, "g"), "").replace(point, ".");
    return (sign === "-" ? -1 : 1) * (operator === "^" ? Number(plain) ** Number(power) : Number(`${plain}e${power}`));
  };
  const [, top = "", bottom = "1", percent] = text.match(/^([^/%]+)(?:\/([^/%×]+))?(%)?$/) ?? [];
  const values = [termValue(top) / termValue(bottom)];

  const [, sign, units, numerator] = top.match(new RegExp(String.raw`^([-+]?)(${whole}) ([1-9]\d*)$`)) ?? [];
  if (units && /^\d+$/.test(bottom) && Number(numerator) < Number(bottom)) {
    values.push((sign === "-" ? -1 : 1) * (termValue(units) + Number(numerator) / Number(bottom)));
  }
  return values.map((value) => value / (percent ? 100 : 1)).filter(Number.isFinite);
}
