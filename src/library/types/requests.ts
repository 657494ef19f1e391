import type { MethodName as Method } from "../../summarize/methods.ts";
import type { SentenceOrder } from "../../summarize/presentation.ts";
import type { DocumentInput, OffsetUnit } from "./documents.ts";

export type { Method, SentenceOrder };

/** Give exactly one of `documents` and `documentIds`. They are one cluster, with one summary. */
export interface SummarizeInput {
  /** These are not stored. */
  documents?: readonly DocumentInput[];
  documentIds?: readonly string[];
  /** Use this corpus's encoder and parameters. */
  corpus?: string;
  options?: SummaryOptions;
  /** NONE keeps no new vectors, and no review. */
  cache?: "READ_WRITE" | "NONE";
}

/** Give at most one of the four budgets. With none, a summary has three sentences. */
export interface SummaryOptions {
  /** COVERAGE when absent. */
  method?: Method;
  sentences?: number;
  words?: number;
  characters?: number;
  /** A cap in words, as a share of the cluster's. */
  ratio?: number;
  /** Never exceed a cap, even if the summary is then empty. */
  strict?: boolean;
  /** Favour sentences that bear on this question or topic. Only the coverage methods take one. */
  query?: string;
  /** Leave out sentences whose relevance to the query is below this, within 0…1. */
  minRelevance?: number;
  /** Sentences that the summary must hold. The rest is chosen around them. */
  pin?: readonly SentenceRef[];
  /** Sentences that it must not hold, nor their copies. */
  exclude?: readonly SentenceRef[];
  /** Defaults to the corpus's, or else follows the languages. */
  encoder?: string;
  /** Each within 0…1. One that the method does not use is an error. */
  parameters?: { beta?: number; gamma?: number; lambda?: number };
  /** For RANDOM. */
  seed?: number;
  /** False encodes every sentence of a very large cluster. */
  shortlist?: boolean;
  /** READING when absent. */
  order?: SentenceOrder;
}

/** Both count from 0. A sentence of an earlier summary will do. */
export interface SentenceRef {
  documentIndex: number;
  index: number;
}

/** What a summary holds beyond its picks. As in the API, only what is asked for costs anything. */
export interface SummaryDetails {
  /** Every sentence, picked or not. */
  candidates?: boolean;
  /** Why each sentence was picked or passed over. */
  reasons?: boolean;
  /** Each sentence's raw features. They need the encoder, whatever the method. */
  features?: boolean;
  /** Why these sentences, beside another method's summary: LEAD's, unless a baseline is named. */
  rationale?: boolean | { baseline: Method };
  /** Adds a language model's review to the rationale, which it implies. It sends the documents to that model. */
  review?: boolean;
  /** The best sets of sentences, for the methods that rank whole sets. */
  rankedSets?: boolean;
  /** The documents, with their texts. */
  documents?: boolean;
  /** Of the reasons and the rationale: en, the default, or vi. */
  language?: string;
  /** The unit of `start` and `end`. The default, UTF16, is how JavaScript indexes strings. */
  offsets?: OffsetUnit;
  /** Stops the work. The call then fails with the signal's reason. */
  signal?: AbortSignal;
}
