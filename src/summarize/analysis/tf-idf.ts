import { share } from "../../lib/math.ts";
import type { Concepts } from "./concepts.ts";

/** A weight for each of a sentence's distinct words, which are in ascending order. */
export interface SparseVector {
  words: number[];
  weights: number[];
}

const MAX_TO_INSERT = 64;

export function inverseFrequencies({ vocabulary, held }: Concepts): Float64Array {
  const holders = new Float64Array(vocabulary.size);
  for (const concepts of held) {
    for (const concept of concepts) if (concept < vocabulary.size) holders[concept]++;
  }
  return holders.map((count) => inverseFrequency(count, held.length));
}

export function inverseFrequency(holders: number, sentences: number): number {
  return Math.log((sentences + 1) / (holders + 0.5));
}

/** Each word's count times its idf. */
export function tfIdf(occurrences: number[], idf: Float64Array): SparseVector {
  const words: number[] = [];
  const weights: number[] = [];
  for (const word of ascending(occurrences)) {
    if (words.length > 0 && words[words.length - 1] === word) weights[weights.length - 1] += idf[word];
    else {
      words.push(word);
      weights.push(idf[word]);
    }
  }
  return { words, weights };
}

export function atUnitLength({ words, weights }: SparseVector): SparseVector {
  const length = Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 0));
  return { words, weights: weights.map((weight) => share(weight, length)) };
}

/** Adds a multiple of a vector to a total that has a place for every word. */
export function addInto(total: Float64Array, { words, weights }: SparseVector, times = 1): void {
  for (let at = 0; at < words.length; at++) total[words[at]] += times * weights[at];
}

export function dotWithTotal({ words, weights }: SparseVector, total: Float64Array): number {
  return words.reduce((product, word, at) => product + weights[at] * total[word], 0);
}

export function sparseDot(a: SparseVector, b: SparseVector): number {
  let product = 0;
  for (let i = 0, j = 0; i < a.words.length && j < b.words.length; ) {
    if (a.words[i] < b.words[j]) i++;
    else if (a.words[i] > b.words[j]) j++;
    else product += a.weights[i++] * b.weights[j++];
  }
  return product;
}

/** At unit length. `scratch` has a zero for every word, and is left so. */
export function directionOfSparse(vectors: SparseVector[], scratch: Float64Array): SparseVector {
  const present: number[] = [];
  for (const vector of vectors) {
    for (const word of vector.words) if (scratch[word] === 0) present.push(word);
    addInto(scratch, vector);
  }
  const words = ascending(present);
  const weights = words.map((word) => scratch[word]);
  for (const word of words) scratch[word] = 0;
  return atUnitLength({ words, weights });
}

/** On a sentence's few words, insertion beats the built-in sorts. */
function ascending(words: number[]): number[] {
  if (words.length > MAX_TO_INSERT) return Array.from(new Int32Array(words).sort());
  const sorted = words.slice();
  for (let next = 1; next < sorted.length; next++) {
    const word = sorted[next];
    let at = next;
    for (; at > 0 && sorted[at - 1] > word; at--) sorted[at] = sorted[at - 1];
    sorted[at] = word;
  }
  return sorted;
}
