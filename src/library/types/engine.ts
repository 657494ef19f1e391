import type { Sentence, Summary, SummaryDetails } from "../../engine/results.ts";
import type { Cluster, Corpus, Encoder, Job, StoredSummary } from "./corpora.ts";
import type { DocumentChoice, DocumentInput, DocumentName, SentenceDetails, StoredDocument } from "./documents.ts";
import type { SummarizeInput, SummaryOptions } from "./requests.ts";

/** Every result is plain data. A call that the input or an outage defeats rejects with a GistqlError. */
export interface Engine {
  summarize<const Details extends SummaryDetails>(input: SummarizeInput, details?: Details): Promise<Summary<Details>>;
  /** The encoders that can be named. */
  encoders(): Promise<Encoder[]>;
  corpora: Corpora;
  documents: Documents;
  clusters: Clusters;
  jobs: Jobs;
  cache: Cache;
  /** Stops the workers, the models and the database, after which the process can exit. */
  close(): Promise<void>;
}

export interface Corpora {
  /** Only needed to choose the encoder, which is otherwise the multilingual one. */
  create(name: string, choices?: { encoder?: string }): Promise<Corpus>;
  get(name: string): Promise<Corpus>;
  list(): AsyncIterable<Corpus>;
  /** What `jobs.summarize` has stored. */
  summaries(name: string): AsyncIterable<StoredSummary>;
  /** Returns how many documents went with it. */
  delete(name: string): Promise<number>;
}

export interface Documents {
  /** All or none. It creates a new corpus, and replaces a document whose key is stored. */
  add(corpus: string, documents: readonly DocumentInput[]): Promise<StoredDocument[]>;
  get(name: DocumentName): Promise<StoredDocument>;
  /** By `publishedAt`, and then by key. */
  list(corpus: string, filter?: { cluster?: string }): AsyncIterable<StoredDocument>;
  sentences(name: DocumentName, details?: SentenceDetails): Promise<(Sentence & { embedding?: number[] })[]>;
  /** Returns how many were deleted. */
  delete(corpus: string, choice: DocumentChoice): Promise<number>;
}

export interface Clusters {
  /** The most recently changed first. */
  list(corpus: string, filter?: { updatedSince?: Date | string }): AsyncIterable<Cluster>;
  summarize<const Details extends SummaryDetails>(
    cluster: { corpus: string; key: string; options?: SummaryOptions },
    details?: Details,
  ): Promise<Summary<Details>>;
}

export interface Cache {
  /** Deletes every cached vector, and returns how many the database held. */
  clear(): Promise<number>;
}

/** A job waits in the database until `finish`, `work`, `gistql serve` or `gistql worker` runs it. */
export interface Jobs {
  /** `documents.add` as a job. A bad document fails alone. */
  import(corpus: string, documents: readonly DocumentInput[]): Promise<Job>;
  /** Summarizes each cluster, into `corpora.summaries`. */
  summarize(corpus: string, options?: SummaryOptions): Promise<Job>;
  reencode(corpus: string, encoder: string): Promise<Job>;
  get(id: string): Promise<Job>;
  /** The latest first: 50, or as many as asked for. */
  list(corpus: string, page?: { first?: number }): Promise<Job[]>;
  cancel(id: string): Promise<Job>;
  /** Runs jobs in this process until that one has ended, and returns it. An abort leaves it to be resumed. */
  finish(id: string, watch?: { signal?: AbortSignal; onProgress?(job: Job): void }): Promise<Job>;
  /** Runs jobs in this process until the signal aborts or the engine is closed. */
  work(until?: { signal?: AbortSignal }): Promise<void>;
}
