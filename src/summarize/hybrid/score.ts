import { unique } from "../../lib/collections.ts";
import { rankBy, zScores } from "../../lib/math.ts";
import type { Analysis } from "../analysis/analysis.ts";
import { centralityIn } from "../analysis/semantic.ts";
import type { Budget } from "../budget.ts";
import type { Parameters } from "../parameters.ts";
import type { Term } from "../scores.ts";
import type { Decision } from "../selection.ts";

export type HybridFeatures = Record<"semantic" | "position" | "centrality", number[]>;

/** The paper's three features, for each member of the pool. */
export function hybridFeatures(analysis: Analysis, pool: number[]): HybridFeatures {
  return {
    semantic: pool.map((index) => analysis.semantic()[index]),
    position: pool.map((index) => analysis.sentences[index].position),
    centrality: pool.map(centralityIn(pool, analysis.vectors())),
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

const MIN_POOL = 15;
const POOL_PER_PICK = 5;

/** The sentences nearest the cluster's centre, in source order. Only these and the pinned go on to the hybrid score. */
export function prune(analysis: Analysis, budget: Budget, pinned: number[] = []): number[] {
  const fitting = analysis.eligible.filter((index) => budget.cost(index) <= budget.room);
  const size = poolSize(budget.size);
  const pool: number[] = [];
  const duplicateGroups = new Set<number>();
  for (const index of rankBy(fitting, analysis.semantic())) {
    const { duplicateGroup } = analysis.sentences[index];
    // Copies of a few sentences can fill the pool. It then grows until it can fill the budget.
    if (pool.length >= size && duplicateGroups.size >= budget.size) break;
    if (pool.length >= size && duplicateGroups.has(duplicateGroup)) continue;
    pool.push(index);
    duplicateGroups.add(duplicateGroup);
  }
  return unique([...pool, ...pinned]).sort((a, b) => a - b);
}

export function poolSize(picks: number): number {
  return Math.max(MIN_POOL, Math.ceil(POOL_PER_PICK * picks));
}

export function decisionOutsidePool(index: number, budget: Budget): Decision {
  return { code: budget.cost(index) > budget.room ? "TOO_LONG" : "PRUNED" };
}
