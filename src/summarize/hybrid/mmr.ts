import { dot, inverseDeviation } from "../../lib/math.ts";
import type { Cluster } from "../analysis/analysis.ts";
import { runContest } from "../greedy.ts";
import { addTerms, itemize, type Term, without } from "../scores.ts";
import type { MethodRequest, Selection } from "../selection.ts";
import { hybridFeatures, hybridTerms, prune, verdictOutsidePool } from "./score.ts";

/** Maximal marginal relevance (Carbonell and Goldstein, 1998) over the hybrid score. */
export function hybridMmr(cluster: Cluster, request: MethodRequest): Selection {
  const { budget, parameters, muted, pinned = [] } = request;
  const pool = prune(cluster, budget, pinned);
  const terms = standardize(without(hybridTerms(hybridFeatures(cluster, pool), parameters), muted));
  const scores = new Map(pool.map((index, at) => [index, itemize(terms, at)]));
  const vectors = cluster.vectors();
  const { lambda } = parameters;
  const { picks, verdictOn } = runContest(cluster, request, {
    entrants: pool,
    similarity: (a, b) => dot(vectors[a], vectors[b]),
    rate(index, redundancy, round) {
      const gain = scores.get(index)?.score ?? 0;
      return { round, redundancy, gain, value: (1 - lambda) * gain - lambda * redundancy };
    },
  });
  return {
    picks,
    scoreOf: (index) => scores.get(index) ?? null,
    verdictOn: (index) => (scores.has(index) ? verdictOn(index) : verdictOutsidePool(index, budget)),
  };
}

/** A sum of z-scores has a mean of 0, so scaling its weights gives its own z-score. */
function standardize(terms: Term[]): Term[] {
  const scale = inverseDeviation(addTerms(terms));
  return terms.map((term) => ({ ...term, weight: term.weight * scale }));
}
