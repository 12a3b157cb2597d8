// The 404 page is served at any depth, so its relative addresses lead astray. The site's root is the folder
// above this address that holds the landmark, one of the site's content-named assets.
import { all } from "./page/dom";

const landmark = document.currentScript?.dataset.landmark ?? "";
const links = all<HTMLAnchorElement | HTMLLinkElement>(".editions a, link[rel=stylesheet]");
const paths = links.map((link) => link.getAttribute("href") ?? "");

async function mendLinks(): Promise<void> {
  const segments = location.pathname.split("/");
  const folders = segments.slice(1).map((_, n) => `${location.origin}${segments.slice(0, n + 1).join("/")}/`);
  // The folder above an edition's is the likeliest.
  const likely = folders.filter((_, n) => paths.some((path) => path.startsWith(`${segments[n + 1]}/`)));
  for (const folder of new Set([...likely, ...folders])) {
    if ((await fetch(folder + landmark, { method: "HEAD" })).ok) {
      for (const [n, link] of links.entries()) link.href = new URL(paths[n] ?? "", folder).href;
      return;
    }
  }
}

if (location.protocol !== "file:") mendLinks();
