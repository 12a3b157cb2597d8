import { fold } from "./fold";

/** What gen/publish/search writes. */
export interface Index {
  pages: { url: string; title: string; sections: Section[] }[];
  synonyms?: string[][];
}
interface Section {
  id: string;
  heading: string;
  text: string;
}

export type StartSearch = (dialog: HTMLDialogElement, index: Index) => void;

export interface Hit extends Section {
  url: string;
  title: string;
}

export interface Found {
  hits: Hit[];
  /** What to highlight, in folded text: the whole query first, then its words. */
  patterns: RegExp[];
}

const unspaced = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const wordPattern = new RegExp(String.raw`[${unspaced}]+|(?:(?![${unspaced}])[\p{L}\p{N}\p{M}])+`, "gu");
const segmenter = "Segmenter" in Intl ? new Intl.Segmenter("zh", { granularity: "word" }) : undefined;

/** Returns a function that finds the sections holding every word of a query, best first. */
export function finder({ pages, synonyms = [] }: Index): (query: string) => Found {
  const entries = pages.flatMap(({ url, title, sections }) =>
    sections.map((section) => ({
      hit: { ...section, url, title },
      title: fold(title),
      heading: fold(section.heading || title),
      text: fold(section.text),
    })),
  );
  const groups = synonyms.map((names) => names.map((name) => wordsOf(fold(name))).filter((words) => words.length > 0));

  /** A phrase matches itself and, if it names a term, that term's names in the other languages. */
  const patternFor = (phrase: string[]) => {
    const others = groups.filter((names) => names.some((name) => name.join("") === phrase.join(""))).flat();
    return new RegExp([phrase, ...others].map(phraseSource).join("|"), "g");
  };

  const search = (phrase: string[], words: string[]): Found => {
    const whole = patternFor(phrase);
    const parts = words.map((word) => patternFor([word]));
    const scored = entries.flatMap(({ hit, title, heading, text }) => {
      const weigh = (pattern: RegExp) => 6 * Math.sign(count(pattern, heading)) + Math.log2(1 + count(pattern, text));
      const [wholeWeight, weights] = [weigh(whole), parts.map(weigh)];
      const hasAll = parts.every((part, n) => weights[n] || count(part, title)) && weights.some(Boolean);
      if (!wholeWeight && !hasAll) return [];
      const inTitle = Math.sign(count(whole, title));
      const shareOfHeading = (heading.match(whole)?.[0].length ?? 0) / (heading.length || 1);
      return {
        hit,
        score:
          3 * wholeWeight + 6 * shareOfHeading + inTitle + weights.reduce((sum, weight) => sum + weight) / parts.length,
      };
    });
    return { hits: scored.sort((a, b) => b.score - a.score).map(({ hit }) => hit), patterns: [whole, ...parts] };
  };

  const terms = [...new Set(groups.flat(2))].sort((a, b) => b.length - a.length);
  return (query) => {
    const words = wordsOf(fold(query.normalize("NFC")));
    if (words.length === 0) return { hits: [], patterns: [] };
    const found = search(words, words);
    // Chinese is typed without spaces, so a phrase that is nowhere is tried again as separate words.
    const pieces = words.flatMap((word) => split(word, terms));
    return found.hits.length === 0 && pieces.length > words.length ? search(words, pieces) : found;
  };
}

const wordsOf = (text: string): string[] => text.match(wordPattern) ?? [];
const count = (pattern: RegExp, text: string) => text.match(pattern)?.length ?? 0;

/** A Latin word matches from its start, so "var" finds "variance" but not "covariance". */
function phraseSource(words: string[]): string {
  return (/^[a-z]/.test(words[0] ?? "") ? "(?<![a-z])" : "") + words.join(" ?");
}

/** Cuts unspaced text at the book's own terms, and what is left at the browser's word boundaries. */
function split(word: string, terms: string[]): string[] {
  if (!new RegExp(`[${unspaced}]`, "u").test(word)) return word ? [word] : [];
  const term = terms.find((name) => word.includes(name));
  if (term) return [term, ...word.split(term).flatMap((rest) => split(rest, terms))];
  return segmenter ? [...segmenter.segment(word)].map(({ segment }) => segment) : [word];
}
