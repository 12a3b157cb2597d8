// Sets a lesson beside another edition of it. It runs before page.ts and figure.ts, which then serve both texts.
import { adoptPreviews, rebase, separateIds } from "./beside/adopt";
import { addChooser, stayBeside } from "./beside/chooser";
import { Merger } from "./beside/merge";
import { chosenSecond, type Pairing, type Second, type Text } from "./beside/pairing";
import { all } from "./page/dom";
import { fromRoot } from "./page/load";

const root = document.documentElement;

function merge(article: HTMLElement, { tag }: Second, text: Text): void {
  const template = document.createElement("template");
  template.innerHTML = text.html;
  const [other, previews] = [
    template.content.querySelector("article"),
    all<HTMLTemplateElement>("template", template.content),
  ];
  if (!other) return;
  const page = new URL(fromRoot(text.page), location.href);
  for (const part of [other, ...previews.map(({ content }) => content)]) rebase(part, page);
  adoptPreviews(other, previews, tag, text.dir);
  const taken = new Set(all("[id]").map(({ id }) => id));
  const merger = new Merger(tag, text.dir, article, other);
  merger.mergeChildren(article, other);
  separateIds(article, taken, merger.aliases, tag);
  root.classList.add("paired");
}

const article = document.querySelector("article");
const pairing: Pairing = JSON.parse(document.querySelector<HTMLElement>("[data-pairing]")?.dataset.pairing ?? "");
const second = chosenSecond(pairing);
const text = document.querySelector<HTMLScriptElement & { provides?: Text }>("script[data-second]")?.provides;

if (article) {
  stayBeside(second?.tag);
  if (second && text) merge(article, second, text);
  addChooser(article, pairing, second);
}
root.classList.remove("pairing");
dispatchEvent(new Event("resize")); // the figures were fitted to one column
