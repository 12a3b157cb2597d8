import assert from "node:assert/strict";
import { book } from "./support/books.mjs";
import { browserTest } from "./support/browser.mjs";

/** For each language, the author's answers with ways of typing them. Each is wrong for every other answer. */
const typings = {
  en: {
    "1 3/4": ["1 3/4", "1¾", "1 ¾", "1³⁄₄", "１　３／４", " 1  3 / 4 ", "7/4", "1.75", "1,75", "175%", "+1.75"],
    "-1.75": ["−1 3/4", "-1¾", "- 1 3/4", "–7/4", "7/-4", "－１．７５"],
    "13/4": ["13/4", "3¼"],
    "-1/2": ["-½", "-.5", "-2^-1", "-0 1/2"],
    2000: [
      "2,000",
      "2 000",
      "2\u202f000",
      "2'000",
      "2×10^3",
      "2 x 10^3",
      "2*10**3",
      "2·10³",
      "2E3",
      "2,000.0",
      "2.000,0",
    ],
    2: ["2.000", "2.", "2 000/1000"],
    0.001: ["10⁻³", "10^-3", "10^(-3)", "1×10^{−3}", "0,001", "1/1,000", "1/10^3", "0.001 000", "0.1 %"],
    1234567: ["1,234,567", "12,34,567", "1.234.567"],
    103: ["103"],
    1000: ["10³"],
  },
  de: { 1.234: ["1,234"], 2000: ["2.000", "2 000", "2.000,00"], 0.25: ["0,25", "0.25", ",25"] },
  "zh-Hans": { 1.75: ["1。75", "1又3/4"], 10000: ["1,0000", "10，000"] },
  ar: { "-1.5": ["\u061c-١٫٥", "-۱.۵"], 1000: ["١٬٠٠٠"] },
};
const notNumbers = [
  "",
  "1 2",
  "1 5/4",
  "1-3/4",
  "1.5 1/2",
  "1,2,3",
  "1/2/3",
  "1/0",
  "1/2×10^3",
  "10₂",
  "1①",
  "2×3",
  "0x10",
];

const question = (answer) => `::: {.question answer="${answer}" tolerance="0"}\n:::\n`;
const lesson = ([tag, answers]) => `-- content/${tag}/${tag}.md --\n${Object.keys(answers).map(question).join("")}`;
const site = book(Object.entries(typings).map(lesson).join(""));

/** Types a text into every question, and returns their verdicts. */
const verdicts = (page, typed) =>
  page.locator(".answer-check").evaluateAll(
    (checks, text) =>
      checks.map((check) => {
        check.querySelector("input").value = text;
        check.querySelector("button").click();
        return check.dataset.verdict;
      }),
    typed,
  );

for (const [tag, answers] of Object.entries(typings)) {
  browserTest(`a number typed in ${tag} is marked as that number and no other`, async ({ page }) => {
    await page.goto(site().url(`${tag}/${tag}.html`));
    for (const [answer, ways] of Object.entries(answers)) {
      const expected = Object.keys(answers).map((other) => (other === answer ? "correct" : "incorrect"));
      for (const typed of ways) assert.deepEqual(await verdicts(page, typed), expected, typed);
    }
    for (const typed of notNumbers) assert.equal((await verdicts(page, typed))[0], "noNumber", typed);
  });
}
