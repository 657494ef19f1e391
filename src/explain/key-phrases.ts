import { unique } from "../collections.ts";
import type { Cluster } from "../summarize/cluster.ts";
import { sum } from "../summarize/math.ts";
import { findPhrases } from "../text/phrases.ts";

export interface KeyPhrase {
  /** As the sentence has it. */
  text: string;
  /** The sentence's index in the cluster. */
  index: number;
  /** The weight of its new words and pairs, as a share of all the source's. */
  weight: number;
}

/**
 * The weightiest phrases in some sentences that hold a new word, as in RAKE (Rose et al., 2010). No concept counts for
 * two of them.
 */
export function keyPhrases(
  cluster: Cluster,
  shares: Float64Array,
  indices: number[],
  isNew: (concept: number) => boolean,
  most: number,
): KeyPhrase[] {
  const counted = new Set<number>();
  const weigh = (concepts: number[]) => sum(concepts.map((concept) => (counted.has(concept) ? 0 : shares[concept])));
  let open = indices
    .flatMap((index) => phrasesIn(cluster, index))
    .map((phrase) => ({ ...phrase, concepts: phrase.concepts.filter(isNew) }))
    .filter(({ concepts }) => concepts.some((concept) => concept < cluster.concepts().vocabulary.size));

  // One word out of its sentence says little.
  if (open.some(({ isLong }) => isLong)) open = open.filter(({ isLong }) => isLong);

  const chosen: KeyPhrase[] = [];

  while (chosen.length < most && open.length > 0) {
    const best = open.reduce((a, b) => (weigh(b.concepts) > weigh(a.concepts) ? b : a));
    chosen.push({ text: best.text, index: best.index, weight: weigh(best.concepts) });
    for (const concept of best.concepts) counted.add(concept);
    open = open.filter(({ concepts }) => concepts.some((concept) => !counted.has(concept)));
  }
  return chosen;
}

function phrasesIn(cluster: Cluster, index: number) {
  const { text } = cluster.sentences[index];
  const { pairOf, words: all } = cluster.concepts();
  // A dateline or a connective is no part of what the summary says.
  const { alone } = cluster.reading.compressed(index);
  return findPhrases(text, cluster.rulesAt(index)).flatMap(({ start, end, first, last }) => {
    const words = all[index].slice(first, last + 1);
    const pairs = words.slice(1).flatMap((word, before) => pairOf(words[before], word) ?? []);
    const phrase = text.slice(start, end);
    const topical = [...words, ...pairs].filter((concept) => cluster.concepts().isTopical[concept]);
    return phrase.length > 1 && alone.toLowerCase().includes(phrase.toLowerCase())
      ? { text: phrase, index, isLong: last > first && phrase.length > 3, concepts: unique(topical) }
      : [];
  });
}
