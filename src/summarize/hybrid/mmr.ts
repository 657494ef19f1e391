import { dot, inverseDeviation } from "../../lib/math.ts";
import type { Analysis } from "../analysis/analysis.ts";
import { selectGreedily } from "../greedy.ts";
import { addTerms, itemize, type Term, without } from "../scores.ts";
import type { MethodRequest, Selection } from "../selection.ts";
import { decisionOutsidePool, hybridFeatures, hybridTerms, prune } from "./score.ts";

/** Maximal marginal relevance (Carbonell and Goldstein, 1998) over the hybrid score. */
export function hybridMmr(analysis: Analysis, request: MethodRequest): Selection {
  const { budget, parameters, ablatedFeature, pinned = [] } = request;
  const pool = prune(analysis, budget, pinned);
  const terms = standardize(without(hybridTerms(hybridFeatures(analysis, pool), parameters), ablatedFeature));
  const scores = new Map(pool.map((index, at) => [index, itemize(terms, at)]));
  const vectors = analysis.vectors();
  const { lambda } = parameters;
  const { picks, decisionOn } = selectGreedily(analysis, request, {
    candidates: pool,
    similarity: (a, b) => dot(vectors[a], vectors[b]),
    rate(index, redundancy, round) {
      const gain = scores.get(index)?.score ?? 0;
      return { round, redundancy, gain, value: (1 - lambda) * gain - lambda * redundancy };
    },
  });
  return {
    picks,
    scoreOf: (index) => scores.get(index) ?? null,
    decisionOn: (index) => (scores.has(index) ? decisionOn(index) : decisionOutsidePool(index, budget)),
  };
}

/** A sum of z-scores has a mean of 0, so scaling its weights gives its own z-score. */
function standardize(terms: Term[]): Term[] {
  const scale = inverseDeviation(addTerms(terms));
  return terms.map((term) => ({ ...term, weight: term.weight * scale }));
}
