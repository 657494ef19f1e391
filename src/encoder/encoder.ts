import type { Vector } from "../lib/math.ts";

export const PRECISIONS = ["int8", "fp16", "fp32"] as const;
export type Precision = (typeof PRECISIONS)[number];

export const DEVICES = ["auto", "cpu", "cuda"] as const;
export type Device = (typeof DEVICES)[number];

/** Turns sentences into vectors, wherever the models run. */
export interface Encoder {
  /** The models that it can run. Listing them loads none. */
  readonly models: readonly EncoderModel[];
  /** Makes a model ready ahead of its first use. */
  load(model: string): Promise<void>;
  /**
   * One embedding for each normalized text. It does not depend on the other texts. Once `left` aborts, the work
   * stops and the call fails with its reason.
   */
  encode(model: string, texts: string[], left?: AbortSignal): Promise<Embedding[]>;
  close(): Promise<void>;
}

export interface EncoderModel {
  name: string;
  /** Changes with anything that changes a vector. */
  fingerprint: string;
  dimensions: number;
  languages: string[];
  tokenLimit: number;
  poolSimilarityPrior?: number;
}

export interface Embedding {
  /** At unit length. */
  vector: Vector;
  /** The text was longer than the model's token limit, and its end was not read. */
  truncated: boolean;
  /** How many the model read. The cache does not keep it. */
  tokens?: number;
}
