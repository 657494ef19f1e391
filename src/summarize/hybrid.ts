import type { Cluster } from "./cluster.ts";
import { zScores } from "./math.ts";
import type { Parameters } from "./parameters.ts";
import type { Term } from "./scores.ts";
import { centralityIn } from "./semantic.ts";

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
