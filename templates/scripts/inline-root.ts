// Leads from the root page to the edition that the reader chose before, or else prefers.
import { all } from "./page/dom";
import { recall } from "./page/settings";

const editions = all<HTMLAnchorElement>(".editions a[hreflang]");

function editionFor(tag: string): HTMLAnchorElement | undefined {
  const wanted = new Intl.Locale(tag).maximize(); // zh-TW becomes zh-Hant-TW
  const sameLanguage = editions.filter((link) => new Intl.Locale(link.hreflang).language === wanted.language);
  const sameScript = sameLanguage.filter((link) => new Intl.Locale(link.hreflang).maximize().script === wanted.script);
  const inRegion = (region?: string) => sameScript.find((link) => new Intl.Locale(link.hreflang).region === region);
  return (
    sameLanguage.find((link) => link.hreflang === tag) ??
    inRegion(wanted.region) ??
    inRegion(undefined) ??
    sameScript[0] ??
    sameLanguage[0]
  );
}

const chosen = editions.find((link) => editions.length === 1 || link.hreflang === recall("language"));
const edition = chosen ?? navigator.languages.map((tag) => editionFor(tag.replace(/[@.].*/, ""))).find(Boolean);
if (edition) location.replace(edition.href);
