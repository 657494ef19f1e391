import type { EncoderModel } from "../encoder/encoder.ts";
import type { CorpusRow } from "../store/rows.ts";
import { tallyOfCorpus } from "../store/statistics.ts";
import type { Vector } from "../summarize/math.ts";
import {
  clusterStatistics,
  estimateParameters,
  type Parameters,
  type Statistics,
  tallyOf,
} from "../summarize/parameters.ts";

export interface Estimate extends Parameters {
  source: "CORPUS" | "INPUT" | "PRIOR";
  clusters: number;
  statistics: Statistics;
}

export function estimateForCorpus(corpus: CorpusRow, model: EncoderModel): Estimate {
  const estimate = estimateParameters(tallyOfCorpus(corpus), model.poolSimilarityPrior);
  return { ...estimate, source: estimate.clusters > 0 ? "CORPUS" : "PRIOR" };
}

/** A request without a corpus is a corpus of its one cluster. Without vectors either, only the prior is left. */
export function estimateForInput(vectors: Vector[] | undefined, model: EncoderModel): Estimate {
  const estimate = estimateParameters(tallyOf(clusterStatistics(vectors ?? [])), vectors && model.poolSimilarityPrior);
  return { ...estimate, source: estimate.clusters > 0 ? "INPUT" : "PRIOR" };
}
