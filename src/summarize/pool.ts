import { unique } from "../collections.ts";
import type { Budget } from "./budget.ts";
import type { Cluster } from "./cluster.ts";
import { rankBy } from "./math.ts";
import type { Verdict } from "./selection.ts";

const LEAST_POOL = 15;
const POOL_PER_PICK = 5;

/** The sentences nearest the cluster's centre, in source order. Only these and the pinned go on to the hybrid score. */
export function prune(cluster: Cluster, budget: Budget, pinned: number[] = []): number[] {
  const fitting = cluster.eligible.filter((index) => budget.cost(index) <= budget.room);
  const size = poolSize(budget.size);
  const pool: number[] = [];
  const wordings = new Set<number>();
  for (const index of rankBy(fitting, cluster.semantic())) {
    const { wording } = cluster.sentences[index];
    // Copies of a few sentences can fill the pool. It then grows until it can fill the budget.
    if (pool.length >= size && wordings.size >= budget.size) break;
    if (pool.length >= size && wordings.has(wording)) continue;
    pool.push(index);
    wordings.add(wording);
  }
  return unique([...pool, ...pinned]).sort((a, b) => a - b);
}

export function poolSize(picks: number): number {
  return Math.max(LEAST_POOL, Math.ceil(POOL_PER_PICK * picks));
}

export function verdictOutsidePool(index: number, budget: Budget): Verdict {
  return { code: budget.cost(index) > budget.room ? "TOO_LONG" : "PRUNED" };
}
