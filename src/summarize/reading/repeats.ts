import { getOrCreate } from "../../lib/collections.ts";
import { share } from "../../lib/math.ts";
import type { Analysis } from "../analysis/analysis.ts";

/** The share of its topical words that may be new, from each similarity on. A paraphrase changes some. */
const MAX_NEW = [
  { likeness: 0.8, share: 0.3 },
  { likeness: 0, share: 0.15 },
];

/**
 * Tells whether a sentence says nothing new to a reader of the picks before a round. A number, a name or a negation of its
 * own is always new. `likeness` is its highest similarity with one of those picks.
 */
export function repeatsOf(analysis: Analysis, picks: number[]) {
  const { words, vocabulary } = analysis.concepts();
  const saidIn = new Map<number, number>();
  for (const [at, pick] of picks.entries()) for (const word of words[pick]) getOrCreate(saidIn, word, () => at + 1);

  return (index: number, round: number, likeness: number): boolean => {
    const isNew = (word = -1) => (saidIn.get(word) ?? Infinity) >= round;
    const topical = analysis.reading.topicsAt(index);
    const novel = share(topical.filter(isNew).length, topical.length);
    if (topical.length === 0 || !MAX_NEW.some((most) => likeness >= most.likeness && novel <= most.share)) return false;
    const { negators, stem } = analysis.rulesAt(index);
    return !analysis.reading
      .tokensAt(index)
      .some(
        ({ word, isName }, at) =>
          ((isName && at > 0) || /\d/.test(word) || negators.has(word)) && isNew(vocabulary.get(stem(word))),
      );
  };
}
