// Given ?beside=TAG, has a second edition merged into the page before the page's other scripts see it.
import { chosenSecond, notice, type Pairing } from "./beside/pairing";

/** It is said here, since the script that merges may be what failed to load. */
function reportFailure({ words }: Pairing): void {
  const failure = notice(`${words["second-failed"]} `);
  const retry = { type: "button", textContent: words.retry, onclick: () => location.reload() };
  failure.classList.add("failed");
  failure.append(Object.assign(document.createElement("button"), retry));
  document.querySelector("article")?.before(failure);
}

if (new URLSearchParams(location.search).has("beside")) {
  const pairing: Pairing = JSON.parse(document.currentScript?.dataset.pairing ?? "");
  const second = chosenSecond(pairing);
  const { classList } = document.documentElement;
  classList.add("pairing");
  addEventListener("DOMContentLoaded", () => {
    classList.remove("pairing");
    if (second && !classList.contains("paired")) reportFailure(pairing);
  });
  // Only tags that the parser meets can hold back the first paint, and run in order with the deferred scripts.
  const sheets = [pairing.style, ...(second?.faces ?? [])].map((sheet) => `<link rel=stylesheet href="${sheet}">`);
  const scripts = [second?.text, pairing.script].map(
    (file) => file && `<script defer data-second src="${file}"></script>`,
  );
  document.write([...sheets, ...scripts].join(""));
}
