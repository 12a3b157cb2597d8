import hongKong from "opencc-js/dict/HKVariantsRev";
import traditional from "opencc-js/dict/TSCharacters";
import taiwanese from "opencc-js/dict/TWVariantsRev";

/** Reads one of OpenCC's tables: "from to|from to". */
function table(text: string): Map<string, string> {
  return new Map(text.split("|").map((entry) => entry.split(" ", 2) as [string, string]));
}

const [simplified, standard] = [table(traditional), table(`${hongKong}|${taiwanese}`)];
const known = new Map<string, string>();

function foldCharacter(character: string): string {
  if (/[\p{Pd}−]/u.test(character)) return " "; // Ornstein–Uhlenbeck, however it is typed
  if (character === "’") return "'";
  const usual = standard.get(character) ?? character;
  const plain = (simplified.get(usual) ?? usual).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.length === character.length ? plain : character;
}

/**
 * Removes the differences that a query should not have to match: case, accents, full width,
 * dashes and Traditional characters. The length stays the same, so a match can be shown in the original.
 */
export function fold(text: string): string {
  return text
    .replace(/[^ -,.-~]/gu, (character) => {
      if (!known.has(character)) known.set(character, foldCharacter(character));
      return known.get(character) ?? character;
    })
    .replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
}
