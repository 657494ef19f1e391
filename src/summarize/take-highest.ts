import type { Cluster } from "./cluster.ts";
import { runContest } from "./greedy-verdicts.ts";
import { addTerms, itemize, type Term, without } from "./scores.ts";
import type { MethodRequest, Selection } from "./selection.ts";

/** Takes each sentence that still fits, from the highest score down. No pick changes another's score. */
export function takeHighest(cluster: Cluster, request: MethodRequest, allTerms: Term[]): Selection {
  const terms = without(allTerms, request.muted);
  const scores = addTerms(terms);
  const contest = runContest(cluster, request, {
    entrants: cluster.eligible,
    rate: (index, redundancy, round) => ({ round, redundancy, gain: scores[index], value: scores[index] }),
  });
  return { ...contest, scoreOf: (index) => itemize(terms, index) };
}
