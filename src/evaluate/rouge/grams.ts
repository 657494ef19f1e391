import { getOrCreate } from "../../collections.ts";
import { meanOverlap, type Overlap, overlapOf } from "./scores.ts";

/** A text's n-grams: how many there are, and the numbers of those that some reference holds. */
export interface Grams {
  count: number;
  known: number[];
}

/** More than a Map can hold, and so more than there can be distinct tokens. */
const TOKEN_LIMIT = 2 ** 24;

/** ROUGE-1 or ROUGE-2 against references that are counted once, however many summaries are scored. */
export function matchGrams(n: 1 | 2, references: number[][]) {
  const keysOf = (tokens: number[]) =>
    n === 1 ? tokens : tokens.slice(1).map((token, at) => token * TOKEN_LIMIT + tokens[at]);
  const numbers = new Map<number, number>();
  const held = references.map((tokens) => keysOf(tokens).map((key) => getOrCreate(numbers, key, () => numbers.size)));
  const allowances = held.map((grams) => {
    const counts = new Int32Array(numbers.size);
    for (const gram of grams) counts[gram]++;
    return counts;
  });

  return {
    gramsOf(tokens: number[]): Grams {
      const keys = keysOf(tokens);
      return { count: keys.length, known: keys.map((key) => numbers.get(key)).filter((gram) => gram !== undefined) };
    },
    /** Of some texts together, as a mean over the references. A gram is a hit at most as often as a reference has it. */
    score(parts: Grams[]): Overlap {
      const count = parts.reduce((total, part) => total + part.count, 0);
      return meanOverlap(
        allowances.map((allowance, at) => {
          const left = allowance.slice();
          let hits = 0;
          for (const { known } of parts) for (const gram of known) if (left[gram]-- > 0) hits++;
          return overlapOf(hits, count, held[at].length);
        }),
      );
    },
  };
}
