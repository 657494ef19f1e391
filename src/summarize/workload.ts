import { type BudgetRequest, roughSize } from "./budget.ts";
import { MOST_COMPARISONS } from "./greedy.ts";
import { LARGEST_POOL } from "./methods/hybrid-rank.ts";
import { METHODS, type MethodName } from "./methods/index.ts";
import { poolSize } from "./pool.ts";

/** A beam over a pool takes about as long as this many comparisons for each pair in it. */
const FOR_PAIR_IN_POOL = 100;

/** About how many comparisons of sentences a selection will take, before the cluster is analyzed. At most its limit. */
export function comparisonsIn(sentences: number, method: MethodName, budget: BudgetRequest): number {
  const { ranksSets, parameters } = METHODS[method];
  const picks = Math.min(sentences, roughSize(sentences, budget));
  if (ranksSets) return FOR_PAIR_IN_POOL * Math.min(sentences, poolSize(picks), LARGEST_POOL) ** 2;
  return parameters.includes("lambda") ? Math.min(picks * sentences, MOST_COMPARISONS) : 0;
}
