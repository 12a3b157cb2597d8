import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { fixture, temporaryFolder } from "./support/books.mjs";
import { browserTest, desktop, phone, sidewaysScroll } from "./support/browser.mjs";

const site = fixture("arabic");

/** An element's characters in the order in which they are seen from the left, without spaces. */
const seen = (locator) =>
  locator.first().evaluate((element) => {
    const placed = [];
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const { 0: character, index } of texts.currentNode.data.matchAll(/[^\s\u200b]/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + 1);
        placed.push({ character, left: range.getBoundingClientRect().left });
      }
    }
    return placed.sort((a, b) => a.left - b.left).reduce((text, { character }) => text + character, "");
  });

const backwards = (text) => [...text].reverse().join("");

browserTest("values, code and formulas read the same in a right-to-left edition", async ({ page }) => {
  await page.goto(site().url("ar/a.html"));
  await page.locator("details.answer summary").click();
  for (const [selector, text] of Object.entries({
    "p > .sim-value": "−1.50",
    "p > .sim-value + .sim-value": "−1.50×10⁰",
    "p > code": "f(x);",
    kbd: "C++",
    "p .katex-html": "−x+1",
    'p > a[href^="https"]': "https://example.org/a/",
    "td + td": "-2.5",
    "svg text": "-3steps",
    ".sim-setting": "−1",
    ".sim-choices label + label": "-1",
    ".sim-readouts dd": "−1.50",
    ".sim-readouts div + div dt": "x'",
    ".sim figcaption .sim-value": "−1.50",
    ".sim-name": backwards("المسارالأول!"),
    ".answer > p": "-13/4",
    "[rel=next] [lang=en]": "Whywalk?",
  })) {
    assert.equal(await seen(page.locator(selector)), text, selector);
  }
  assert.match(await seen(page.locator(".references li")), /^Lévy.*\.$/);
  const [drawing, label] = await Promise.all(["svg:has(text)", "svg text"].map((s) => page.locator(s).boundingBox()));
  assert.ok(label.x >= drawing.x - 1, "the diagram's label has left it");

  await page.getByRole("slider").press("ArrowRight");
  await page.locator(".sim-readouts dd", { hasText: "0.750" }).waitFor();
  assert.equal(await seen(page.locator(".sim-readouts dd")), "−0.750");
});

browserTest("a downloaded figure keeps its right-to-left labels in place", async ({ page }) => {
  await page.goto(site().url("ar/a.html"));
  const panels = await page.locator(".sim-panels").boundingBox();
  const name = await page.locator(".sim-name").boundingBox();
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".sim-svg").click()]);
  const file = `${temporaryFolder()}/figure.svg`;
  await download.saveAs(file);
  assert.match(readFileSync(file, "utf8"), /المسار الأول!/);
  await page.goto(pathToFileURL(file).href);
  const copy = await page.getByText("المسار الأول!").boundingBox();
  const margin = 12;
  assert.ok(Math.abs(copy.x - margin - (name.x - panels.x)) < 2, `${copy.x} is not the place of ${name.x - panels.x}`);
});

for (const [name, options] of Object.entries({ desktop, phone })) {
  browserTest(`a right-to-left page fits a ${name}`, options, async ({ page }) => {
    await page.goto(site().url("ar/a.html"));
    assert.equal(await sidewaysScroll(page), 0);
  });
}
