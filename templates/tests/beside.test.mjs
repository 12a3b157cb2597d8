// Two editions side by side.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { book, chapter, fixture, serve } from "./support/books.mjs";
import { accessibilityFaults, browserTest, layoutShift, phone, sidewaysScroll } from "./support/browser.mjs";
import { isInView } from "./support/course.mjs";
import { engineTest } from "./support/engines.mjs";

const site = fixture("beside");
const paired = () => site().url("en/part/a.html", "?beside=zh-Hans");
const link = (page, name) => page.getByRole("link", { name, exact: true });
const box = (page, text) =>
  page
    .locator("article")
    .getByText(new RegExp(`${text}\\b`))
    .boundingBox();
const secondOf = (page) => page.locator("article .second").first().getAttribute("lang");

/** The marks such as E1 and Z2a in each row. */
const rows = (page) =>
  page.$$eval("article .pair", (pairs) =>
    pairs
      .map((pair) =>
        [...pair.children].map((cell) => cell.textContent.match(/[EZ]\d+[ab]?/g)?.join(" ") ?? "").join("|"),
      )
      .filter((row) => row !== "|"),
  );

async function assertSound(page) {
  const ids = await page.$$eval("[id]", (elements) => elements.map(({ id }) => id));
  assert.deepEqual(ids, [...new Set(ids)]);
  const fragments = await page.$$eval("article a[href^='#']", (links) =>
    links.map((a) => decodeURIComponent(a.hash.slice(1))),
  );
  assert.deepEqual(
    fragments.filter((id) => !ids.includes(id)),
    [],
  );
  assert.equal(await sidewaysScroll(page), 0);
}

browserTest("one click pairs the paragraphs, and an ordinary page loads nothing for it", async ({ page, requests }) => {
  await page.goto(site().url("en/part/a.html"));
  assert.deepEqual(
    requests.filter((address) => address.includes("beside")),
    [],
  );
  await link(page, "Side by side").click();
  await page.waitForSelector(".pair");
  assert.ok((await layoutShift(page)) < 0.02);
  const same = (...numbers) => numbers.map((n) => `E${n}|Z${n}`);
  assert.deepEqual(await rows(page), [
    ...same(1, 19),
    "E2|Z2a Z2b",
    "E3 E4|Z3 Z4",
    ...same(5, 6),
    "E7|",
    "|Z7",
    ...same(8, 9, 10, 11),
    "|Z20",
    ...same(12, 13, 14, 15, 16, 17, 18),
  ]);
  const [left, right] = [await box(page, "E1"), await box(page, "Z1")];
  assert.ok(right.x > left.x + left.width && Math.abs(right.y - left.y) < 8);
  for (const mark of ["Z8", "Z16", "Z17"])
    assert.ok(Math.abs((await page.locator(".second", { hasText: mark }).boundingBox()).x - right.x) < 2, mark);
  // The translator's own display is the fifth.
  for (const [selector, count] of Object.entries({
    ".math.display": 5,
    ".sim": 1,
    "#fig-dot svg": 1,
    "pre:not(.sim *)": 1,
    ".choices input": 2,
  })) {
    assert.equal(await page.locator(`article ${selector}`).count(), count, selector);
  }
  await assertSound(page);
  assert.deepEqual(await accessibilityFaults(page), []);
});

browserTest("on a phone the languages alternate", { ...phone, colorScheme: "dark" }, async ({ page, t }) => {
  await page.goto(`${await serve(t, site())}zh-Hans/part/a.html`);
  await link(page, "双语对照").tap();
  await page.waitForSelector(".pair");
  const tops = [];
  for (const mark of ["Z1", "E1", "Z2a", "Z2b", "E2", "Z5", "E5"]) tops.push((await box(page, mark)).y);
  assert.deepEqual(
    tops,
    [...new Set(tops)].sort((a, b) => a - b),
  );
  await assertSound(page);
  assert.deepEqual(await accessibilityFaults(page), []);
});

browserTest("figures, questions, folds and previews serve both texts", async ({ page }) => {
  await page.goto(paired());
  await page.locator("#fig-walk input[type=range]").press("End");
  for (const text of ["twice is 6", "两倍是 6"]) await page.getByText(text).waitFor();
  await page.waitForURL(/beside=zh-Hans&walk\.k=3/);

  await page.getByText("Z18").click();
  await page.getByRole("button", { name: "Check" }).click();
  assert.equal(await page.locator(".answer-check").getAttribute("data-verdict"), "correct");

  await page.locator(".proof summary .second").click();
  const next = page.locator(".proof .second a[href*='b.html']");
  await next.hover();
  await page.getByRole("tooltip").getByText("结论成立").waitFor();
  await next.click();
  await page.waitForURL(/en\/part\/b\.html\?beside=zh-Hans#thm-next/);
  assert.deepEqual(await page.locator(".second code").allTextContents(), ["a $" + "{b}", "`", "\\n"]);
});

browserTest("the reader changes the second language, goes back, and keeps the place", async ({ page }) => {
  await page.setViewportSize({ width: 1200, height: 500 });
  await page.goto(site().url("en/part/a.html"));
  const top = async () => (await page.locator("#thm-root").boundingBox()).y;
  await page.locator("#thm-root").evaluate((theorem) => theorem.scrollIntoView());
  const before = await top();
  await link(page, "Side by side").press("Enter");
  await page.waitForSelector(".pair");
  assert.ok(Math.abs((await top()) - before) < 5);
  await page.reload();
  assert.ok(Math.abs((await top()) - before) < 5);

  await page.getByRole("navigation", { name: "Second language" }).getByText("繁體中文").click();
  await page.getByText("變異數").first().waitFor();
  assert.equal(await secondOf(page), "zh-Hant");
  await page.goBack();
  assert.equal(await secondOf(page), "zh-Hans");

  await page.locator(".languages a[hreflang=zh-Hans]").click();
  await page.waitForURL(/zh-Hans\/part/);
  assert.equal(await secondOf(page), "en");
  await link(page, "单语阅读").click();
  await page.waitForURL((url) => url.search === "");
  assert.equal(await page.locator(".pair").count(), 0);
});

browserTest(
  "only real translations are offered, and an untranslated lesson does not end the pairing",
  async ({ page }) => {
    await page.goto(site().url("en/part/b.html", "?beside=ar"));
    assert.equal(await page.locator("article .second").first().getAttribute("dir"), "rtl");
    await page.locator("[rel=prev]").click();
    await page.getByText("not available in that language").waitFor();
    assert.deepEqual(await page.locator(".chooser a[lang]").evaluateAll((all) => all.map((a) => a.lang)), [
      "zh-Hans",
      "zh-Hant",
    ]);
    await page.locator("[rel=next]").click();
    await page.getByText("هذا صحيح").waitFor();

    for (const edition of ["en", "zh-Hans"]) {
      await page.goto(site().url(`${edition}/part/c.html`));
      assert.equal(await page.locator(".side-by-side").count(), 0);
    }
    // One text for each edition of a lesson, and none for a pair.
    const texts = readdirSync(join(site().folder, "assets/beside"), { recursive: true }).filter((name) =>
      name.endsWith(".js"),
    );
    assert.equal(texts.length, 3 + 4);
  },
);

const arrangedLesson = (mark) => `# ${mark}0

::: {.panel-tabset group="g"}
## ${mark === "E" ? "One" : "一"}
${mark}1

## Two
${mark}2
:::

::: {#fig-both layout-ncol=2}
![${mark}3](../dot.svg){#fig-left}

![${mark}4](../dot.svg){#fig-right}

${mark}5
:::

::: {.column-margin}
${mark}6
:::
`;
const arranged = book(`
-- content/dot.svg --
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10"><circle cx="20" cy="5" r="4"/></svg>
-- content/en/a.md --
${arrangedLesson("E")}
-- content/zh-Hans/a.md --
${arrangedLesson("Z")}`);

browserTest("tabs, subfigures and margin notes pair up too", async ({ page }) => {
  await page.goto(arranged().url("en/a.html", "?beside=zh-Hans"));
  assert.deepEqual(
    await rows(page),
    [0, 1, 2, 3, 4, 5, 6].map((n) => `E${n}|Z${n}`),
  );
  assert.equal(await page.locator("article svg").count(), 2);
  assert.deepEqual(await page.getByRole("tab").allTextContents(), ["One 一", "Two"]);
  assert.ok(await page.getByText("Z2").isHidden());
  await page.getByRole("tab", { name: "Two" }).click();
  assert.ok(await page.getByText("Z2").isVisible());
  const [left, right] = [await box(page, "E6"), await box(page, "Z6")];
  assert.ok(left.x + left.width < right.x);
  await assertSound(page);
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.goto(arranged().url("en/a.html"));
  assert.ok(await page.getByText("E2").isVisible());
});

browserTest("a switch to the second language keeps the pair", async ({ page }) => {
  await page.goto(site().url("zh-Hant/part/a.html", "?beside=en"));
  await page.locator(".languages a[hreflang=en]").click();
  await page.waitForURL(/en\/part/);
  assert.equal(await secondOf(page), "zh-Hant");
});

browserTest("a failed load is reported where the reader is", phone, async ({ page, t, problems }) => {
  await page.route("**/assets/beside/**", (route) => route.abort());
  await page.goto(`${await serve(t, site())}en/part/a.html?beside=zh-Hans#fig-dot`);
  await page.waitForFunction(() => scrollY > 500);
  assert.ok(await page.locator(".notice").evaluate(isInView));
  assert.equal(problems.splice(0).length, 1);
});

browserTest("a failed load leaves the lesson readable, and can be tried again", async ({ page, t, problems }) => {
  const address = `${await serve(t, site())}en/part/a.html?beside=zh-Hans`;
  const retry = page.getByRole("status").filter({ hasText: "second language could not be loaded" }).getByRole("button");
  await page.route("**/assets/beside.*.js", (route) => route.abort(), { times: 1 });
  await page.goto(address);
  assert.ok(await page.getByText("E5").isVisible());
  await page.route("**/assets/beside/**", (route) => route.abort(), { times: 1 });
  await Promise.all([page.waitForEvent("load"), retry.click()]);
  assert.ok(await page.getByText("E5").isVisible());
  await retry.click();
  await page.getByText("Z5").waitFor();
  assert.equal(problems.splice(0).length, 2);
});

browserTest("it prints in two columns, unfolded", async ({ page }) => {
  await page.goto(paired());
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 627, height: 900 });
  const [left, right] = [await box(page, "E9"), await box(page, "Z9")];
  assert.ok(right.x > left.x + left.width && right.x + right.width <= 627);
  assert.equal(await page.locator("nav:visible").count(), 0);
});

engineTest("a lesson pairs up from disk, in our face", async (tab) => {
  await tab.goto(site().url("en/part/a.html"));
  await tab.evaluate(() => document.querySelector(".side-by-side").click());
  await tab.until(() => document.querySelector("h1:lang(zh)")?.offsetHeight && document.readyState === "complete");
  assert.deepEqual(
    await tab.evaluate(async () => {
      const [first, second] = [...document.querySelector("#thm-root .pair").children].map((cell) =>
        cell.getBoundingClientRect(),
      );
      const faces = [...(await document.fonts.ready)].filter(
        ({ family, status }) => /Lesson Serif/.test(family) && status === "loaded",
      );
      const laidOut = innerWidth >= 896 ? second.left > first.right : second.top >= first.bottom;
      return [laidOut, document.querySelectorAll("article .math.display").length, faces.length >= 3];
    }),
    [true, 5, true],
  );
});

browserTest("every lesson of the chapter pairs up with nothing lost or doubled", async ({ page }) => {
  const count = (selector) => page.locator(`article ${selector}`).count();
  const han = () =>
    page.$eval("article", (article) => {
      const copy = article.cloneNode(true);
      for (const shared of copy.querySelectorAll(".math.display, figure:not(.table) > :not(figcaption), .answer-check"))
        shared.remove();
      return copy.textContent.match(/\p{sc=Han}/gu).join("");
    });
  for (const lesson of chapter().pages.filter((file) => /^zh-Hans\/\d/.test(file))) {
    await page.goto(chapter().url(lesson));
    const alone = [await han(), await count(".math.display"), await count("figure:not(.table)")];
    await page.goto(chapter().url(lesson.replace("zh-Hans", "en"), "?beside=zh-Hans"));
    assert.deepEqual([await han(), await count(".math.display"), await count("figure:not(.table)")], alone, lesson);
    await assertSound(page);
  }
});

const lettered = book(`-- content/book.yaml --
languages: [en, de]
-- content/en/a.md --
# A

(c) One
(d) Two
-- content/de/a.md --
# A

(c) Eins
(d) Zwei
`);

browserTest("the second column letters a list as the first does", async ({ page }) => {
  await page.goto(lettered().url("en/a.html", "?beside=de"));
  const marker = await page
    .locator("[data-marker]", { hasText: "Zwei" })
    .evaluate((cell) => [getComputedStyle(cell, "::before").content, getComputedStyle(cell).counterReset]);
  assert.deepEqual(marker, ['"(" counter(item, lower-alpha) ")"', "item 4"]);
});
