import { unique } from "../../lib/collections.ts";
import { rankBy, zScores } from "../../lib/math.ts";
import type { Cluster } from "../analysis/analysis.ts";
import { centralityIn } from "../analysis/semantic.ts";
import type { Budget } from "../budget.ts";
import type { Parameters } from "../parameters.ts";
import type { Term } from "../scores.ts";
import type { Verdict } from "../selection.ts";

export type HybridFeatures = Record<"semantic" | "position" | "centrality", number[]>;

/** The paper's three features, for each member of the pool. */
export function hybridFeatures(cluster: Cluster, pool: number[]): HybridFeatures {
  return {
    semantic: pool.map((index) => cluster.semantic()[index]),
    position: pool.map((index) => cluster.sentences[index].position),
    centrality: pool.map(centralityIn(pool, cluster.vectors())),
  };
}

/** z(semantic) + β·z(position) + γ·z(centrality), of sentences or of sets. */
export function hybridTerms(features: HybridFeatures, { beta, gamma }: Parameters): Term[] {
  return [
    { feature: "semantic", weight: 1, values: zScores(features.semantic) },
    { feature: "position", weight: beta, values: zScores(features.position) },
    { feature: "centrality", weight: gamma, values: zScores(features.centrality) },
  ];
}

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
