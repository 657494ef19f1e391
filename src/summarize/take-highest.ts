import type { Budget } from "./budget.ts";
import type { Cluster } from "./cluster.ts";
import { runContest } from "./greedy-verdicts.ts";
import { addTerms, itemize, type Term } from "./scores.ts";
import type { Selection } from "./selection.ts";

/** Takes each sentence that still fits, from the highest score down. No pick changes another's score. */
export function takeHighest(cluster: Cluster, budget: Budget, terms: Term[]): Selection {
  const scores = addTerms(terms);
  const contest = runContest(cluster, budget, {
    entrants: cluster.eligible,
    rate: (index, redundancy, round) => ({ round, redundancy, gain: scores[index], value: scores[index] }),
  });
  return { ...contest, scoreOf: (index) => itemize(terms, index) };
}
