import type { EncoderModel } from "../encoder/encoder.ts";
import type { CorpusRow } from "../store/rows.ts";
import { tallyOfCorpus } from "../store/statistics.ts";
import { estimateParameters, type Parameters, type Statistics, tallyOf } from "../summarize/parameters.ts";
import type { EncoderDescription } from "./encoding/models.ts";

export interface Estimate extends Parameters {
  source: "CORPUS" | "INPUT" | "PRIOR";
  clusters: number;
  statistics: Statistics;
}

export function estimateForCorpus(corpus: CorpusRow, model: EncoderDescription): Estimate {
  const estimate = estimateParameters(tallyOfCorpus(corpus), model.poolSimilarityPrior);
  return { ...estimate, source: estimate.clusters > 0 ? "CORPUS" : "PRIOR" };
}

/** A request without a corpus is a corpus of its one cluster. Where that was not all encoded, only the prior is left. */
export function estimateForInput(model: EncoderModel, statistics?: Statistics | null): Estimate {
  const prior = statistics === undefined ? undefined : model.poolSimilarityPrior;
  const estimate = estimateParameters(tallyOf(statistics ?? null), prior);
  return { ...estimate, source: estimate.clusters > 0 ? "INPUT" : "PRIOR" };
}
