import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { book, fixture, serve } from "./support/books.mjs";
import { accessibilityFaults, browserTest, sidewaysScroll } from "./support/browser.mjs";

const site = fixture("sampler");

for (const [locale, edition] of Object.entries({ "en-GB": "en", "zh-CN": "zh-Hans", "zh-HK": "zh-Hant" })) {
  browserTest(`the root page leads a ${locale} reader to ${edition}`, { locale }, async ({ page }) => {
    await page.goto(site().url("index.html"));
    await page.waitForURL(site().url(`${edition}/index.html`));
  });
}

const regional = book("-- content/book.yaml --\nlanguages: [pt-BR, pt, zh-TW, zh-HK]\n-- content/pt/a.md --\n");

for (const [locale, edition] of Object.entries({ "pt-PT": "pt", "zh-HK": "zh-Hant-HK", "zh-TW": "zh-Hant" })) {
  browserTest(`among regional editions a ${locale} reader gets ${edition}`, { locale }, async ({ page }) => {
    await page.goto(regional().url("index.html"));
    await page.waitForURL(regional().url(`${edition}/index.html`));
  });
}

browserTest("the root page asks any other reader, and remembers", { locale: "fr" }, async ({ page, t }) => {
  const root = await serve(t, site());
  await page.goto(root);
  await page.getByRole("link", { name: "繁體中文" }).click();
  await page.waitForURL(`${root}zh-Hant/index.html`);
  await page.goto(root);
  await page.waitForURL(`${root}zh-Hant/index.html`);
});

for (const prefix of ["/", "/course/book/", "/en/book/"]) {
  browserTest(`the 404 page leads back from any depth of a site at ${prefix}`, async ({ page, t, problems }) => {
    const root = await serve(t, site(), prefix);
    for (const missing of ["gone.html", "en/a/b/gone.html", "x/y/z/"]) {
      assert.equal((await page.goto(root + missing)).status(), 404);
      await page.locator(`a[href="${root}zh-Hans/index.html"]`).waitFor();
    }
    assert.ok(problems.splice(0).every((problem) => problem.includes("404")));
  });
}

for (const colorScheme of ["light", "dark"]) {
  const options = { colorScheme, locale: "fr", viewport: { width: colorScheme === "dark" ? 320 : 1360, height: 800 } };
  browserTest(`axe finds nothing on any kind of page or block, ${colorScheme}`, options, async ({ page }) => {
    const kinds = ["en/index", "en/1-walks", "zh-Hant/1-walks", "zh-Hans/print", "en/glossary-2", "zh-Hans/print-2"];
    for (const kind of [...kinds, "index", "404"]) {
      await page.goto(site().url(`${kind}.html`));
      for (const fold of await page.locator("details.block").all())
        await fold.evaluate((d) => d.toggleAttribute("open", true));
      assert.deepEqual(await accessibilityFaults(page), [], kind);
      assert.equal(await sidewaysScroll(page), 0, kind);
    }
  });
}

/** The examples of the manual, each of which is introduced by its file's name. */
const manual = readFileSync(new URL("../../docs/theme.md", import.meta.url), "utf8");
const examples = [...manual.matchAll(/`(theme\/[^`]+)`:\n\n```\w+\n([^`]+)```/g)];
const themed = book(`${examples.map(([, name, text]) => `-- ${name} --\n${text}`).join("")}-- theme/images/logo.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>
-- content/en/deep/a.md --
# A lesson
`);

browserTest("a book restyles the theme and replaces a template, as the manual shows", async ({ page, t, requests }) => {
  await page.goto(`${await serve(t, themed())}en/deep/a.html`);
  const accent = () =>
    page.locator("main").evaluate((e) => {
      e.style.color = "var(--accent)";
      return getComputedStyle(e).color;
    });
  assert.equal(await accent(), "rgb(138, 21, 56)");
  await page.locator(".theme-switch").click();
  assert.equal(await accent(), "rgb(240, 163, 184)");
  assert.match(await page.locator("footer").innerText(), /CC BY 4.0/);
  assert.equal(await page.locator("footer img").evaluate((image) => image.naturalWidth), 8);
  assert.ok(requests.some((address) => /assets\/theme\.\w+\/images\/logo.svg$/.test(address)));
});

const restyled = (...flags) =>
  book("-- theme/style.css --\n:root { --text: rgb(1, 2, 3) }\n-- content/en/a.md --\n# A lesson\n", ...flags);

for (const [name, built, javaScriptEnabled] of [
  ["without a base URL", restyled(), true],
  ["away from its base URL", restyled("--base-url", "https://example.org/other/"), true],
  ["without JavaScript", restyled("--base-url", "https://example.org/course/book/"), false],
]) {
  browserTest(`the 404 page has the book's style ${name}`, { javaScriptEnabled }, async ({ page, t, problems }) => {
    await page.goto(`${await serve(t, built())}en/a/gone.html`, { waitUntil: "networkidle" });
    assert.equal(await page.locator("h1").evaluate((h1) => getComputedStyle(h1).color), "rgb(1, 2, 3)");
    assert.ok(problems.splice(0).every((problem) => problem.includes("404")));
  });
}
