import { PairNumbers } from "./pair-numbers.ts";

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
  /** The number of a pair of words, if a sentence holds it. */
  pairOf(first: number, second: number): number | undefined;
  /** For each concept, 1 if it has one of these words. */
  having(words: Iterable<number>): Uint8Array;
}

export function findConcepts(sentences: string[][]): Concepts {
  const vocabulary = new Map<string, number>();
  const words = sentences.map((sentence) => sentence.map((word) => numberOf(vocabulary, word)));
  return conceptsOf(vocabulary, words);
}

/** From sentences whose words have their numbers already. */
export function conceptsOf(vocabulary: Map<string, number>, words: number[][]): Concepts {
  const { size } = vocabulary;
  const tokens = words.reduce((total, { length }) => total + length, 0);
  const pairNumbers = new PairNumbers(tokens);
  const lastHolder = new Int32Array(size + tokens).fill(-1);
  const pairs: number[][] = [];
  const held = words.map((ids, index) => {
    const concepts: number[] = [];
    const hold = (concept: number) => {
      if (lastHolder[concept] !== index) concepts.push(concept);
      lastHolder[concept] = index;
    };
    for (const id of ids) hold(id);
    const distinctWords = concepts.length;
    for (let at = 1; at < ids.length; at++) hold(size + pairNumbers.add(ids[at - 1], ids[at]));
    pairs.push(concepts.slice(distinctWords));
    return concepts;
  });
  const count = size + pairNumbers.count;
  return {
    vocabulary,
    count,
    words,
    pairs,
    held,
    pairOf(first, second) {
      const number = pairNumbers.find(first, second);
      return number < 0 ? undefined : size + number;
    },
    having(chosen) {
      const has = new Uint8Array(count);
      for (const word of chosen) has[word] = 1;
      const { firsts, seconds } = pairNumbers;
      for (let pair = 0; size + pair < count; pair++) has[size + pair] = has[firsts[pair]] | has[seconds[pair]];
      return has;
    },
  };
}

/** For each concept, in how many groups of sentences it occurs. A group's sentences stand together; -1 is in none. */
export function countHolders({ count, held }: Concepts, groupOf: (index: number) => number): Int32Array {
  const holders = new Int32Array(count);
  const lastGroup = new Int32Array(count).fill(-1);
  held.forEach((concepts, index) => {
    const group = groupOf(index);
    if (group < 0) return;
    for (const concept of concepts) {
      if (lastGroup[concept] !== group) holders[concept]++;
      lastGroup[concept] = group;
    }
  });
  return holders;
}

/** A new word gets the next number. */
export function numberOf(vocabulary: Map<string, number>, word: string): number {
  return vocabulary.get(word) ?? vocabulary.set(word, vocabulary.size).size - 1;
}
