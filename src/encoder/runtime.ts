import { join } from "node:path";
import type { InferenceSession } from "onnxruntime-node";
import type { Vector } from "../summarize/math.ts";
import { batchByTokens } from "./batches.ts";
import type { Backend } from "./device.ts";
import type { Embedding } from "./encoder.ts";
import { GRAPH_FILE } from "./graph-files.ts";
import type { Manifest } from "./manifests.ts";
import { ownGraphRunner } from "./own-graph.ts";
import { pad } from "./pad.ts";
import { openSession } from "./session.ts";
import { loadTokenizer } from "./tokenize.ts";

export interface RuntimeOrder {
  /** The prepared model. */
  folder: string;
  manifest: Manifest;
  backend: Backend;
}

/** Larger batches are no faster on two cores. The figure for CUDA is not tuned. */
export const BATCH_TOKENS: Record<Backend, number> = { cpu: 400, cuda: 16_384 };

/** Loads a prepared model. Encoding blocks the thread, so this belongs in a process of its own. */
export async function loadRuntime({
  folder,
  manifest,
  backend,
}: RuntimeOrder): Promise<(texts: string[], stop?: AbortSignal) => Promise<Embedding[]>> {
  const tokenize = loadTokenizer(folder, manifest);
  const session = await openSession(join(folder, GRAPH_FILE), backend);
  const run = manifest.ownGraph
    ? ownGraphRunner(session, manifest)
    : (rows: number[][]) => runWrittenGraph(session, rows);

  return async (texts, stop) => {
    const tokens = texts.map(tokenize);
    const embeddings = new Array<Embedding>(texts.length);
    for (const batch of batchByTokens(
      tokens.map(({ ids }) => ids.length),
      BATCH_TOKENS[backend],
    )) {
      // A run starts in a later turn of the event loop, so an order to stop is heard between batches.
      stop?.throwIfAborted();
      const vectors = await run(batch.map((index) => tokens[index].ids));
      batch.forEach((index, row) => {
        // An overflow in fp16 must not reach the cache.
        if (!Number.isFinite(vectors[row].reduce((sum, value) => sum + value)))
          throw new Error("it gave a vector that is not finite");
        embeddings[index] = {
          vector: vectors[row],
          truncated: tokens[index].truncated,
          tokens: tokens[index].ids.length,
        };
      });
    }
    return embeddings;
  };
}

export async function runWrittenGraph(session: InferenceSession, rows: number[][]): Promise<Vector[]> {
  const { vectors } = await session.run(pad(rows));
  const width = vectors.dims[1];
  return rows.map((_, row) => (vectors.data as Float32Array).slice(row * width, (row + 1) * width));
}
