import type { EncoderModel, Steps } from "../../engine/index.ts";
import type { MethodName } from "../../summarize/methods.ts";
import type { ProtocolName, Trial } from "../trial.ts";

/** Its strings say what was tried, and its numbers what came of it. Rows with the same strings are averaged. */
export type Row = Record<string, string | number>;

export interface Experiment {
  /** Whether it needs vectors whichever methods are run. */
  usesVectors: boolean;
  /** Where both protocols are run, it keeps to this one. */
  prefers?: ProtocolName;
  observe(trial: Trial, context: Context): Row[] | Promise<Row[]>;
}

export interface Context {
  /** The cluster's number among those evaluated, from 0. */
  at: number;
  methods: MethodName[];
  steps: Steps;
  encoder?: EncoderModel;
}
