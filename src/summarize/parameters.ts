import { range } from "../lib/collections.ts";
import { clamp, mean, rankBy, sigmoid, type Vector } from "../lib/math.ts";
import { centralityIn, semanticScores } from "./analysis/semantic.ts";

export interface Parameters {
  /** How much an early position counts. */
  beta: number;
  /** How much agreement with other sentences counts. */
  gamma: number;
  /** How much a repeat is penalized. */
  lambda: number;
  /** What to multiply 1 − cosine by, for an encoder such as BERT, to which all sentences are much alike. */
  contrast?: number;
}

export type Statistics = Record<"leadRatio" | "firstThirdShare" | "poolSimilarity", number>;

/** The statistics of some clusters, added up. */
export interface Tally {
  clusters: number;
  sums: Statistics;
}

const MIN_SENTENCES = 4;
const PRIOR: Statistics = { leadRatio: 1.08, firstThirdShare: 0.375, poolSimilarity: 0.45 };
const PRIOR_CLUSTERS = 10;
const POOL_SIZE = 15;
const MAX_LEAD_RATIO = 3;

/** One cluster's statistics, or null if it is too short to have any. */
export function clusterStatistics(vectors: Vector[]): Statistics | null {
  if (vectors.length < MIN_SENTENCES) return null;
  const semantic = semanticScores(vectors);
  const ranked = rankBy(range(vectors.length), semantic);
  const third = Math.floor(vectors.length / 3);
  const pool = ranked.slice(0, POOL_SIZE);
  // An ending that points away from the centre would otherwise turn a strong lead into a negative ratio.
  const ending = Math.max(mean(semantic.slice(-third)), Number.EPSILON);
  return {
    leadRatio: clamp(mean(semantic.slice(0, third)) / ending, 0, MAX_LEAD_RATIO),
    firstThirdShare: ranked.slice(0, third).filter((index) => index < third).length / third,
    poolSimilarity: mean(pool.map(centralityIn(pool, vectors))),
  };
}

export function tallyOf(statistics: Statistics | null): Tally {
  return { clusters: statistics ? 1 : 0, sums: statistics ?? mapStatistics(() => 0) };
}

/** The mean statistics, with the prior counted as ten more clusters, and the parameters that follow from them. */
export function estimateParameters({ clusters, sums }: Tally, poolSimilarityPrior = PRIOR.poolSimilarity) {
  const prior = { ...PRIOR, poolSimilarity: poolSimilarityPrior };
  const statistics = mapStatistics((name) => (sums[name] + PRIOR_CLUSTERS * prior[name]) / (clusters + PRIOR_CLUSTERS));
  const { leadRatio, firstThirdShare, poolSimilarity } = statistics;
  return {
    beta: sigmoid(4 * (leadRatio - 1) + 45 * (firstThirdShare - 0.375)),
    gamma: clamp(1 - poolSimilarity, 0, 1),
    lambda: clamp(0.85 - 0.5 * poolSimilarity, 0.35, 0.85),
    contrast: (1 - PRIOR.poolSimilarity) / (1 - poolSimilarityPrior),
    statistics,
    clusters,
  };
}

export function mapStatistics<Value>(valueFor: (name: keyof Statistics) => Value): Record<keyof Statistics, Value> {
  return {
    leadRatio: valueFor("leadRatio"),
    firstThirdShare: valueFor("firstThirdShare"),
    poolSimilarity: valueFor("poolSimilarity"),
  };
}
