import { range } from "../../collections.ts";

const NUMBERS = String.raw`\d{1,9}(?: ?(?:[,;–-]|,? and|và) ?\d{1,9})*`;
/** As it was told to cite, or as a model does that forgets: [2], [2, 5], [2-4], sentences 2 and 5. */
const CITATION = new RegExp(String.raw`\[ ?(${NUMBERS}) ?\]|(?<=\b(?:sentences?|câu) )(${NUMBERS})\b`, "gi");
/** A longer range cites only its ends. */
const LONGEST_RANGE = 10;

/** Writes each citation as [7], and as [?] where the model was shown no such sentence. Indices count from 0. */
export function checkCitations(reasoning: string, wasShown: (index: number) => boolean) {
  const cited = new Set<number>();
  const unknown = new Set<number>();
  const cite = (number: number) => {
    (wasShown(number - 1) ? cited : unknown).add(number - 1);
    return wasShown(number - 1) ? `[${number}]` : "[?]";
  };
  const text = reasoning.replace(CITATION, (_, bracketed, bare) =>
    numbersIn(bracketed ?? bare)
      .map(cite)
      .join(", "),
  );
  return { text, cited: [...cited], unknown: unknown.size };
}

function numbersIn(list: string): number[] {
  return [...list.matchAll(/(\d+)(?: ?[–-] ?(\d+))?/g)].flatMap(([, from, to = from]) => {
    const [first, count] = [Number(from), Number(to) - Number(from) + 1];
    return count > 0 && count <= LONGEST_RANGE ? range(count).map((step) => first + step) : [first, Number(to)];
  });
}
