import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../package-file.ts";
import type { EncoderModel, Precision } from "./encoder.ts";

export type ModelFile = "config.json" | "tokenizer.json" | "tokenizer_config.json" | "model.safetensors";

/** A file in models/. It pins a model's files, and says what is needed of the model without fetching them. */
export interface Manifest {
  repository: string;
  revision: string;
  dimensions: number;
  tokenLimit: number;
  languages: string[];
  poolSimilarityPrior?: number;
  files: Record<ModelFile, { sha256: string; bytes: number }>;
}

/** Raise it when a change to the graph or to tokenizing moves any vector. */
const GRAPH_VERSION = 2;

export function readManifests(): Manifest[] {
  const folder = packageFile("models");
  const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
  return names.sort().map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
}

export function describeModel(manifest: Manifest, precision: Precision): EncoderModel {
  const { repository, dimensions, languages, tokenLimit, poolSimilarityPrior, files } = manifest;
  const digests = Object.values(files).map(({ sha256 }) => sha256);
  const recipe = { digests: digests.sort(), pooling: "mean", prefix: "", tokenLimit, precision, graph: GRAPH_VERSION };
  const fingerprint = createHash("sha256").update(JSON.stringify(recipe)).digest("hex").slice(0, 32);
  return { name: repository, fingerprint, dimensions, languages, tokenLimit, poolSimilarityPrior };
}
