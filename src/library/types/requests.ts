import type { SentenceRef, SummaryOptions } from "../../engine/options.ts";
import type { SentenceOrder } from "../../summarize/presentation.ts";
import type { DocumentInput } from "./documents.ts";

export type { SentenceOrder, SentenceRef, SummaryOptions };

/** Give exactly one of `documents` and `documentIds`. They are one cluster, with one summary. */
export interface SummarizeInput {
  /** These are not stored. */
  documents?: readonly DocumentInput[];
  documentIds?: readonly string[];
  /** Use this corpus's encoder and parameters. */
  corpus?: string;
  options?: SummaryOptions;
  /** NONE keeps no new vectors, no analysis and no review. */
  cache?: "READ_WRITE" | "NONE";
}
