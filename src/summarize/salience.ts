import type { Cluster, Sentence } from "./cluster.ts";
import { share, softmax, sum, zScores } from "./math.ts";
import { addTerms, type Term } from "./scores.ts";
import type { MethodRequest } from "./selection.ts";

/** What the coverage methods know before any pick. */
export interface Salience {
  terms: Term[];
  /** Each sentence's share of the cluster's salience. */
  shares: number[];
  /** What it is worth to cover each concept. */
  weights: Float64Array;
}

const CONCEPT_WEIGHT = { word: 0.15, pair: 0.85 };

/** Scores the sentences, and spreads each one's share over the concepts that it holds. */
export function salienceOf(cluster: Cluster, { budget, parameters }: MethodRequest, useVectors: boolean): Salience {
  const { beta, gamma } = parameters;
  const { lexical, support, title } = cluster.lexical();
  const each = (value: (sentence: Sentence) => number) => cluster.sentences.map(value);
  const terms: Term[] = [
    { feature: "lexical", weight: 0.4 * gamma, values: zScores(lexical) },
    { feature: "support", weight: 0.5 * gamma, values: zScores(support) },
    { feature: "title", weight: 0.3, values: zScores(title) },
    { feature: "place", weight: -0.5 * Math.cbrt(beta), values: each(({ place }) => Math.log1p(place)) },
    { feature: "words", weight: -0.4, values: each(({ words }) => Math.log1p(words.length)) },
    { feature: "fragment", weight: -1.5, values: each(({ isFragment }) => Number(isFragment)) },
    { feature: "dangling", weight: -0.2, values: each(({ isDangling }) => Number(isDangling)) },
  ];
  if (useVectors) terms.unshift({ feature: "semantic", weight: 0.25, values: zScores(cluster.semantic()) });
  const shares = softmax(addTerms(terms));
  return { terms, shares, weights: conceptWeights(cluster, shares, budget.size) };
}

/** About the chance that a summary of this size, drawn by the shares, holds the concept. */
function conceptWeights(cluster: Cluster, shares: number[], size: number): Float64Array {
  const { count, held, vocabulary } = cluster.concepts();
  const masses = new Float64Array(count);
  held.forEach((concepts, index) => {
    for (const concept of concepts) masses[concept] += shares[index];
  });
  return masses.map(
    (mass, concept) =>
      -Math.expm1(-size * mass) * (concept < vocabulary.size ? CONCEPT_WEIGHT.word : CONCEPT_WEIGHT.pair),
  );
}

/** The share of all concept weight that some sentences hold between them. */
export function coveredShare(cluster: Cluster, { weights }: Salience, picks: number[]): number {
  const covered = new Set(picks.flatMap((index) => cluster.concepts().held[index]));
  const total = weights.reduce((a, b) => a + b, 0);
  return Math.min(1, share(sum(Array.from(covered, (concept) => weights[concept])), total));
}
