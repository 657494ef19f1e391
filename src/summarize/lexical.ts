import type { Concepts } from "./concepts.ts";
import { mean, share } from "./math.ts";

/** A tf-idf vector at unit length, with its words in ascending order. */
interface SparseVector {
  words: number[];
  weights: number[];
}

export interface LexicalFeatures {
  /** A sentence's tf-idf vector times the sum of all of them. */
  lexical: number[];
  /** Over its word pairs, the mean number of other documents that hold the pair. */
  support: number[];
  /** Its tf-idf cosine with the titles. */
  title: number[];
  cosine(a: number, b: number): number;
}

export function lexicalFeatures(concepts: Concepts, documentIndices: number[], titleWords: string[]): LexicalFeatures {
  const idf = inverseFrequencies(concepts);
  const vectors = concepts.words.map((words) => tfIdf(words, idf));
  const titles = tfIdf(
    titleWords.flatMap((word) => concepts.vocabulary.get(word) ?? []),
    idf,
  );
  const productsWith = (others: SparseVector[]) => {
    const total = new Float64Array(idf.length);
    for (const { words, weights } of others) {
      for (let at = 0; at < words.length; at++) total[words[at]] += weights[at];
    }
    return vectors.map(({ words, weights }) =>
      words.reduce((product, word, at) => product + weights[at] * total[word], 0),
    );
  };
  return {
    lexical: productsWith(vectors),
    support: supportOf(concepts, documentIndices),
    title: productsWith([titles]),
    cosine: (a, b) => sparseDot(vectors[a], vectors[b]),
  };
}

function inverseFrequencies({ vocabulary, held }: Concepts): Float64Array {
  const holders = new Float64Array(vocabulary.size);
  for (const concepts of held) {
    for (const concept of concepts) if (concept < vocabulary.size) holders[concept]++;
  }
  return holders.map((count) => Math.log((held.length + 1) / (count + 0.5)));
}

function tfIdf(occurrences: number[], idf: Float64Array): SparseVector {
  const words: number[] = [];
  const weights: number[] = [];
  for (const word of Int32Array.from(occurrences).sort()) {
    if (words.at(-1) === word) weights[weights.length - 1] += idf[word];
    else {
      words.push(word);
      weights.push(idf[word]);
    }
  }
  const length = Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 0));
  return { words, weights: weights.map((weight) => share(weight, length)) };
}

function sparseDot(a: SparseVector, b: SparseVector): number {
  let product = 0;
  for (let i = 0, j = 0; i < a.words.length && j < b.words.length; ) {
    if (a.words[i] < b.words[j]) i++;
    else if (a.words[i] > b.words[j]) j++;
    else product += a.weights[i++] * b.weights[j++];
  }
  return product;
}

function supportOf({ count, pairs }: Concepts, documentIndices: number[]): number[] {
  const documents = new Int32Array(count);
  const lastDocument = new Int32Array(count).fill(-1);
  pairs.forEach((held, index) => {
    for (const pair of held) {
      if (lastDocument[pair] !== documentIndices[index]) documents[pair]++;
      lastDocument[pair] = documentIndices[index];
    }
  });
  return pairs.map((held) => mean(held.map((pair) => documents[pair] - 1)));
}
