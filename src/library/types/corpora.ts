// schema.graphql defines each field, under the same name.
import type { Citation, Method, Note, Parameters, Sentence } from "../../engine/results.ts";

export interface Encoder {
  name: string;
  dimensions: number;
  languages: string[];
}

export interface Corpus {
  name: string;
  /** The encoder's name. */
  encoder: string;
  /** Rises with every change to its documents or its encoder. */
  revision: number;
  parameters: Parameters;
  documentCount: number;
  clusterCount: number;
  /** Clusters whose statistics are not in the parameters yet. */
  pendingClusters: number;
}

export interface Cluster {
  key: string;
  /** When a document last joined it, left it or changed. */
  updatedAt: Date;
}

/** A cluster's summary as a job made it. */
export interface StoredSummary {
  /** The cluster's key. */
  key: string;
  /** Whether a document has since joined the cluster, left it or changed. */
  stale: boolean;
  text: string;
  method: Method;
  encoder: string | null;
  /** `sentence` is null if the document was replaced, and no longer has the text at that place. */
  sentences: { text: string; document: Citation | null; sentence: Sentence | null }[];
  notes: Note[];
  createdAt: Date;
}

export interface Job {
  id: string;
  kind: "IMPORT" | "SUMMARIZE" | "REENCODE";
  /** The corpus's name. */
  corpus: string | null;
  state: "QUEUED" | "RUNNING" | "DONE" | "FAILED" | "CANCELLED";
  /** How many of `total` have been dealt with, those that failed included. */
  done: number;
  total: number;
  failed: number;
  failures: { key: string; message: string }[];
  /** Why it is held up, such as an encoder that is down. It goes on by itself. */
  waitingFor: string | null;
  createdAt: Date;
  finishedAt: Date | null;
}
