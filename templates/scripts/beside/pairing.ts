// What gen/publish/page/beside.go writes.

export interface Pairing {
  script: string;
  style: string;
  /** The name of the page's language. */
  own: string;
  seconds: Second[];
  words: Record<"second-language" | "one-language" | "second-failed" | "second-missing" | "retry", string>;
}

export interface Second {
  tag: string;
  name: string;
  /** The address of its Text. */
  text: string;
  faces?: string[];
}

export interface Text {
  dir: string;
  /** In the site: the page to which its addresses are relative. */
  page: string;
  /** Its article and previews. */
  html: string;
}

/** The edition that the address names. After a switch to that very language, it is the first on offer. */
export function chosenSecond({ seconds }: Pairing): Second | undefined {
  const tag = new URLSearchParams(location.search).get("beside")?.toLowerCase();
  if (!tag || tag === document.documentElement.lang.toLowerCase()) return seconds[0];
  return seconds.find((second) => second.tag.toLowerCase() === tag);
}

export const notice = (textContent: string) =>
  Object.assign(document.createElement("p"), { className: "notice", role: "status", textContent });
