import { mkdir, writeFile } from "node:fs/promises";

// TWPhrases and HKPhrases are left out on purpose: they hold the programmer's words, not the mathematician's.
const names = [
  "HKVariants",
  "HKVariantsPhrases",
  "HKVariantsRev",
  "HKVariantsRevPhrases",
  "STCharacters",
  "STPhrases",
  "STPhrases_GeneratedFromRegionalPhrases",
  "TSCharacters",
  "TSPhrases",
  "TWVariants",
  "TWVariantsPhrases",
  "TWVariantsRev",
  "TWVariantsRevPhrases",
];

/** Writes OpenCC's dictionaries as "from to" lines. */
export async function writeDictionaries(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const name of names) {
    const dictionary: { default: string } = await import(`opencc-js/dict/${name}`);
    await writeFile(`${folder}/${name}.txt`, `${dictionary.default.replaceAll("|", "\n")}\n`);
  }
}
