import type { Cluster } from "../cluster.ts";
import { runContest } from "../greedy-verdicts.ts";
import { itemize, type Term } from "../scores.ts";
import type { MethodRequest, Selection } from "../selection.ts";

/** The first sentences. */
export function lead(cluster: Cluster, { budget }: MethodRequest): Selection {
  const values = cluster.sentences.map(({ position }) => position);
  const terms: Term[] = [{ feature: "position", weight: 1, values }];
  const contest = runContest(cluster, budget, {
    entrants: cluster.eligible,
    rate: (index) => ({ gain: values[index], value: values[index] }),
  });
  return { ...contest, scoreOf: (index) => itemize(terms, index) };
}
