import { resolve } from "node:path";
import { LocalEncoder } from "../../src/encoder/local/local-encoder.ts";
import { readSettings } from "../../src/engine/settings.ts";

export const ENGLISH = "sentence-transformers/all-MiniLM-L6-v2";
export const MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
export const BERT = "google-bert/bert-base-uncased";
export const ENGLISH_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2";
export const MULTILINGUAL_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1";

/** Shared by all tests, so that each graph is written once. */
export const GRAPH_DIR = resolve(".cache/graphs");

export function modelSettings(precision = "int8") {
  return { hub: readSettings(process.env).hub, graphDir: GRAPH_DIR, precision };
}

export function createEncoder(precision = "int8") {
  return new LocalEncoder(modelSettings(precision));
}
