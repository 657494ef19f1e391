import type { ExperimentName } from "./experiments/index.ts";
import type { Entry } from "./input.ts";
import type { OutsideSystem } from "./outside-system.ts";
import type { Contender, ProtocolName } from "./trial.ts";

/** What to evaluate, with every line of input already checked. */
export interface Plan {
  files: FilePlan[];
  methods: Contender[];
  systems: OutsideSystem[];
  protocols: ProtocolName[];
  experiments: ExperimentName[];
  /** The count, for the protocol that has one. */
  sentences: number;
  /** An encoder, or "none". Absent: chosen for each file. */
  judge?: string;
  /** Whether a language model picks sentences too. */
  llmBaseline: boolean;
  /** The names of the systems that a language model compares. */
  llmPairs: [string, string][];
  seed: number;
}

export interface FilePlan<Item = Entry> {
  path: string;
  entries: Item[];
  /** Absent: the mean length of the references. */
  words?: number;
  /** Absent: by language. */
  encoder?: string;
}

export interface Watcher {
  onProgress(stage: string, done: number, total: number): void;
  onNotice(text: string): void;
}
