import { unique } from "../collections.ts";

/** A cluster's words and pairs of adjacent words, numbered: the words first. */
export interface Concepts {
  vocabulary: Map<string, number>;
  count: number;
  /** Each sentence's words, in order. */
  words: number[][];
  /** Each sentence's distinct pairs. */
  pairs: number[][];
  /** Each sentence's distinct words and pairs. */
  held: number[][];
}

export function findConcepts(sentences: string[][]): Concepts {
  const vocabulary = new Map<string, number>();
  const words = sentences.map((sentence) => sentence.map((word) => numberOf(vocabulary, word)));
  const { size } = vocabulary;
  const pairNumbers = new Map<number, number>();
  const pairs = words.map((ids) =>
    unique(ids.slice(1).map((id, at) => size + numberOf(pairNumbers, ids[at] * size + id))),
  );
  const held = words.map((ids, index) => unique(ids).concat(pairs[index]));
  return { vocabulary, count: size + pairNumbers.size, words, pairs, held };
}

function numberOf<Key>(numbers: Map<Key, number>, key: Key): number {
  const known = numbers.get(key);
  if (known !== undefined) return known;
  return numbers.set(key, numbers.size).size - 1;
}
