// What the JSON holds, and all that the table and the report are made from.
import type { Estimate } from "./dataset.ts";
import type { Row } from "./experiments/experiment.ts";
import type { ExperimentName } from "./experiments/index.ts";
import type { LlmFindings } from "./llm/findings.ts";
import type { NamedSummary, Standing } from "./measures.ts";
import type { ProtocolName } from "./trial.ts";

export interface Results {
  seed: number;
  resamples: number;
  files: FileResults[];
  /** Absent where there is one file. */
  mean?: Outcome;
}

/** Of a file, or of the mean over files. */
export interface Outcome {
  name: string;
  protocols: ProtocolResults[];
}

export interface ProtocolResults {
  protocol: ProtocolName;
  /** The count or the cap. Null in a mean over different caps. */
  amount: number | null;
  systems: Standing[];
  experiments: Partial<Record<ExperimentName, Row[]>>;
  /** Absent where no language model took part. */
  llm?: LlmFindings;
}

export interface FileResults extends Outcome {
  path: string;
  clusters: number;
  /** Clusters that were too short. */
  leftOut: number;
  sentences: number;
  languages: string[];
  referenceWords: number;
  encoder: string | null;
  judge: string | null;
  parameters: Estimate;
  samples: Sample[];
}

export interface Sample {
  id: string;
  language: string;
  protocol: ProtocolName;
  references: string[];
  summaries: (NamedSummary & { rouge1: number })[];
}
