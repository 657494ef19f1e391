import type { Cluster } from "../cluster.ts";
import { share } from "../math.ts";

/** The share of its topical words that may be new, from each similarity on. A paraphrase changes some. */
const MOST_NEW = [
  { likeness: 0.8, share: 0.3 },
  { likeness: 0, share: 0.15 },
];

/**
 * Whether a sentence tells a reader of the picks nothing new. A number, a name or a negation of its own is always new.
 * `likeness` is its highest similarity with a pick.
 */
export function saysNothingNew(cluster: Cluster, index: number, picks: number[], likeness: number): boolean {
  const { words, isTopical, vocabulary } = cluster.concepts();
  const { negators, stem } = cluster.rulesAt(index);
  const said = new Set(picks.flatMap((pick) => words[pick]));
  const isNew = (word: string) => !said.has(vocabulary.get(stem(word)) ?? -1);
  const tokens = cluster.reading.tokensAt(index);
  const hasFact = tokens.some(
    ({ word, isName }, at) => ((isName && at > 0) || /\d/.test(word) || negators.has(word)) && isNew(word),
  );
  const topical = words[index].filter((word) => isTopical[word]);
  const novel = share(topical.filter((word) => !said.has(word)).length, topical.length);
  return !hasFact && topical.length > 0 && MOST_NEW.some((most) => likeness >= most.likeness && novel <= most.share);
}
