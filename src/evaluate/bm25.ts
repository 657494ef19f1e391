// The usual way to trim a context, which a query's summary has to beat.
import { mean, rankBy } from "../lib/math.ts";
import { countWords } from "../text/words.ts";

const BM25 = { k1: 1.2, b: 0.75 };
/** Scraps would fill the end of a cap, and make a ranker easy to beat. */
const MIN_WORDS = 5;

/** Okapi BM25, with each sentence as a document. */
export function bm25(sentences: number[][], query: number[]): number[] {
  const usualLength = mean(sentences.map(({ length }) => length));
  const scores = sentences.map(() => 0);
  for (const term of new Set(query)) {
    const counts = sentences.map((tokens) => tokens.filter((token) => token === term).length);
    const holders = counts.filter(Boolean).length;
    const idf = Math.log(1 + (sentences.length - holders + 0.5) / (holders + 0.5));
    for (const [at, count] of counts.entries()) {
      const damping = BM25.k1 * (1 - BM25.b + (BM25.b * sentences[at].length) / usualLength);
      scores[at] += (idf * count * (BM25.k1 + 1)) / (count + damping);
    }
  }
  return scores;
}

/** Each distinct sentence that still fits a cap in words, from the highest score down. */
export function takeTop(texts: string[], scores: number[], cap: number): string[] {
  const picks = new Set<string>();
  let room = cap;
  for (const index of rankBy([...texts.keys()], scores)) {
    const words = countWords(texts[index]);
    if (words < MIN_WORDS || words > room || picks.has(texts[index])) continue;
    picks.add(texts[index]);
    room -= words;
  }
  return [...picks];
}
