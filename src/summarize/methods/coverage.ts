import type { Cluster } from "../cluster.ts";
import { runContest } from "../greedy-verdicts.ts";
import { dot } from "../math.ts";
import { type Salience, salienceOf } from "../salience.ts";
import { itemize } from "../scores.ts";
import type { MethodRequest, Selection } from "../selection.ts";

const LEAST_WHOLE_SENTENCES = 3;

/** Picks the sentences that cover the most salient words and word pairs, for each word spent. */
export function coverage(cluster: Cluster, request: MethodRequest): Selection {
  const vectors = cluster.vectors();
  return cover(cluster, request, salienceOf(cluster, request, true), (a, b) => dot(vectors[a], vectors[b]));
}

/** The same with no encoder. */
export function lexicalCoverage(cluster: Cluster, request: MethodRequest): Selection {
  return cover(cluster, request, salienceOf(cluster, request, false), cluster.lexical().cosine);
}

function cover(
  cluster: Cluster,
  { budget, parameters: { lambda } }: MethodRequest,
  { terms, shares, weights }: Salience,
  similarity: (a: number, b: number) => number,
): Selection {
  const { held } = cluster.concepts();
  const coveredIn = new Float64Array(weights.length).fill(Infinity);
  const lengthPower = budget.isCap ? 1 : 0.9;
  const contest = runContest(cluster, budget, {
    ...holdBackFragments(cluster),
    similarity,
    rate(index, redundancy, round) {
      let gain = 0;
      for (const concept of held[index]) if (coveredIn[concept] >= round) gain += weights[concept];
      const novelty = lambda === 0 ? 1 : 1 - redundancy ** (1.8 / lambda);
      const price = (cluster.sentences[index].words.length + 2) ** lengthPower;
      return { gain, value: (gain * shares[index] ** 0.2 * novelty) / price };
    },
    onPick(index, round) {
      for (const concept of held[index]) coveredIn[concept] = Math.min(coveredIn[concept], round);
    },
  });
  return { ...contest, scoreOf: (index) => itemize(terms, index) };
}

function holdBackFragments({ sentences, eligible }: Cluster) {
  const whole = eligible.filter((index) => !sentences[index].isFragment);
  if (whole.length < LEAST_WHOLE_SENTENCES) return { entrants: eligible };
  return { entrants: whole, reserves: eligible.filter((index) => sentences[index].isFragment) };
}
