import type { Cluster } from "../cluster.ts";
import { fieldOf } from "../field.ts";
import { runContest } from "../greedy-verdicts.ts";
import { dot, zScores } from "../math.ts";
import type { Parameters } from "../parameters.ts";
import { itemize } from "../scores.ts";
import type { MethodRequest, Selection } from "../selection.ts";
import { weighConcepts } from "./concept-weights.ts";
import { type CoverageConfig, profileFor } from "./config.ts";

/** Picks the sentences that cover the most salient words and word pairs, for each word spent. */
export function coverage(cluster: Cluster, request: MethodRequest): Selection {
  return cover(cluster, request, true);
}

/** The same with no encoder. */
export function lexicalCoverage(cluster: Cluster, request: MethodRequest): Selection {
  return cover(cluster, request, false);
}

function cover(cluster: Cluster, request: MethodRequest, useVectors: boolean): Selection {
  const { sentences } = cluster;
  const { terms, shares, weights } = weighConcepts(cluster, request, useVectors);
  const { held } = cluster.steering() ?? cluster.concepts();
  const flaws = cluster.flaws();
  const { config = profileFor(cluster) } = request;
  const focus = zScores(cluster.lexical().focus);
  const appeals = shares.map(
    (share, index) => share ** config.value.salience * Math.exp(config.value.focus * focus[index]),
  );
  const lengthPower = request.budget.isCap ? config.value.lengthInCap : config.value.lengthInCount;
  const novelty = noveltyUnder(config, request.parameters, useVectors);
  const vectors = useVectors ? cluster.vectors() : undefined;
  const coveredIn = new Float64Array(weights.length).fill(Infinity);
  const pickedIn = new Map<number, number>();

  const contest = runContest(cluster, request, {
    ...fieldOf(cluster),
    similarity: vectors ? (a, b) => dot(vectors[a], vectors[b]) : cluster.lexical().cosine,
    fillerShare: config.value.filler,
    rate(index, redundancy, round) {
      let gain = 0;
      for (const concept of held[index]) if (coveredIn[concept] >= round) gain += weights[concept];
      const followsPick = (pickedIn.get(index - 1) ?? Infinity) < round;
      const flawsNow = followsPick ? flaws[index].inContext : flaws[index].alone;
      const appeal = flawsNow.reduce((kept, flaw) => kept * config.flaws[flaw], appeals[index]);
      const price = (sentences[index].words.length + 2) ** lengthPower;
      return { round, redundancy, gain, appeal, flaws: flawsNow, value: (gain * appeal * novelty(redundancy)) / price };
    },
    onPick(index, round) {
      for (const concept of held[index]) coveredIn[concept] = Math.min(coveredIn[concept], round);
      pickedIn.set(index, round);
      const next = flaws[index + 1];
      return next && next.inContext.length < next.alone.length ? [index + 1] : [];
    },
  });
  return { ...contest, scoreOf: (index) => itemize(terms, index) };
}

/** Near 1 for a sentence that only shares a pick's topic, and near 0 for one that says the same. */
function noveltyUnder(
  { novelty }: CoverageConfig,
  { lambda, contrast = 1 }: Parameters,
  useVectors: boolean,
): (redundancy: number) => number {
  if (lambda === 0) return () => 1;
  const same = (1 - novelty.tolerance * lambda) * (useVectors ? 1 : novelty.inWords);
  return (redundancy) => {
    const likeness = useVectors ? Math.max(0, 1 - contrast * (1 - redundancy)) : redundancy;
    // The floor keeps repeats in order, for a budget that must be filled from them.
    return Math.max(1 - (likeness / same) ** (novelty.steepness / lambda), 0.01 * (1 - likeness));
  };
}
