import type { EncoderModel } from "../encoder/encoder.ts";
import type { Vector } from "../lib/math.ts";
import type { CorpusRow } from "../store/rows.ts";
import { tallyOfCorpus } from "../store/statistics.ts";
import {
  clusterStatistics,
  estimateParameters,
  type Parameters,
  type Statistics,
  tallyOf,
} from "../summarize/parameters.ts";

import type { EncoderDescription } from "./encoding/models.ts";
import type { Plan } from "./options.ts";
import type { Subject } from "./subject.ts";

export interface Estimate extends Parameters {
  source: "CORPUS" | "INPUT" | "PRIOR";
  clusters: number;
  statistics: Statistics;
}

export function estimateForCorpus(corpus: CorpusRow, model: EncoderDescription): Estimate {
  const estimate = estimateParameters(tallyOfCorpus(corpus), model.poolSimilarityPrior);
  return { ...estimate, source: estimate.clusters > 0 ? "CORPUS" : "PRIOR" };
}

/** A summary's parameters. Pass the vectors only if they are the whole cluster's. */
export function estimateFor({ corpus, model }: Subject, { overrides }: Plan, vectors?: Vector[]): Estimate {
  return { ...(corpus ? estimateForCorpus(corpus, model) : estimateForInput(vectors, model)), ...overrides };
}

/** A request without a corpus is a corpus of its one cluster. Without vectors either, only the prior is left. */
function estimateForInput(vectors: Vector[] | undefined, model: EncoderModel): Estimate {
  const estimate = estimateParameters(tallyOf(clusterStatistics(vectors ?? [])), vectors && model.poolSimilarityPrior);
  return { ...estimate, source: estimate.clusters > 0 ? "INPUT" : "PRIOR" };
}
