// The heads of the two columns, and the links that lead into and out of them.
import { all, closest } from "../page/dom";
import { fromRoot } from "../page/load";
import { notice, type Pairing, type Second } from "./pairing";

/** This page, beside an edition or alone. */
function addressBeside(tag: string | undefined): string {
  const url = new URL(location.href);
  url.hash = "";
  if (tag) url.searchParams.set("beside", tag);
  else url.searchParams.delete("beside");
  return url.href;
}

function link(text: string, tag?: string): HTMLAnchorElement {
  const a = Object.assign(document.createElement("a"), { textContent: text, href: addressBeside(tag) });
  a.dataset.beside = tag ?? "";
  return a;
}

const toLessons = ":is(article, .neighbours, .lessons ol, .search, .preview) a[href]:not(.term, svg a)";

/** Makes the links to other lessons keep the second language. The menu and the search results are filled later. */
export function stayBeside(tag = new URLSearchParams(location.search).get("beside") ?? ""): void {
  const site = new URL(fromRoot("."), location.href).href;
  const aim = ({ target }: Event) => {
    const a = closest<HTMLAnchorElement>(target, toLessons);
    if (!a?.href.startsWith(site) || !a.pathname.endsWith(".html")) return;
    const url = new URL(a.href);
    if (url.searchParams.has("beside")) return;
    url.searchParams.set("beside", tag);
    a.href = url.href;
  };
  for (const event of ["pointerdown", "focusin", "click"]) addEventListener(event, aim, true);
}

export function addChooser(article: HTMLElement, pairing: Pairing, chosen: Second | undefined): void {
  const { own, seconds, words } = pairing;
  const nav = Object.assign(document.createElement("nav"), {
    className: "chooser",
    ariaLabel: words["second-language"],
  });
  const [first, second] = [document.createElement("span"), document.createElement("span")];
  first.append(own);
  first.lang = article.lang || document.documentElement.lang;
  for (const { tag, name } of seconds) {
    const a = Object.assign(link(name, tag), { lang: tag, dir: "auto" });
    if (tag === chosen?.tag) a.setAttribute("aria-current", "true");
    second.append(a);
  }
  second.append(link(words["one-language"]));
  nav.append(first, second);
  article.before(nav);

  // The bar's link now leads back.
  for (const toggle of all<HTMLAnchorElement>("a.side-by-side")) {
    toggle.setAttribute("aria-current", "true");
    toggle.dataset.beside = "";
    toggle.href = addressBeside(undefined);
  }

  // An untranslated lesson has a notice already.
  if (!chosen && !article.lang) article.before(notice(words["second-missing"]));
}
