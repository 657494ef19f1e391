// What a text says again and again is what it is about.

import { countHolders } from "../concepts.ts";
import { mean, share } from "../math.ts";
import { indicesByDocument, type Sentence } from "../sentences.ts";
import type { StemmedConcepts } from "../stemmed-concepts.ts";

/** Over each sentence's topical pairs, the mean log of how many sentences hold the pair. Copies count once. */
export function echoes(concepts: StemmedConcepts, sentences: Sentence[]): number[] {
  const holders = countHolders(concepts, (index) => (sentences[index].wording === index ? index : -1));
  return concepts.pairs.map((pairs) =>
    mean(pairs.filter((pair) => concepts.isTopical[pair]).map((pair) => Math.log(Math.max(1, holders[pair])))),
  );
}

/** How much each sentence is the first to use the topical words that its document then goes on using. */
export function introductions({ held, vocabulary, isTopical }: StemmedConcepts, sentences: Sentence[]): number[] {
  const topicsOf = held.map((concepts) => concepts.filter((word) => word < vocabulary.size && isTopical[word]));
  const documents = indicesByDocument(sentences);
  const unintroduced = new Int32Array(vocabulary.size);
  return [...documents.values()].flatMap((indices) => {
    for (const index of indices) for (const word of topicsOf[index]) unintroduced[word]++;
    const introduced = indices.map((index) => {
      const words = topicsOf[index];
      let total = 0;
      for (const word of words) if (unintroduced[word] > 1) total += Math.log(unintroduced[word]);
      if (!sentences[index].isFragment) for (const word of words) unintroduced[word] = 0;
      return share(total, Math.sqrt(words.length));
    });
    for (const index of indices) for (const word of topicsOf[index]) unintroduced[word] = 0;
    return introduced;
  });
}
