import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { it, vi } from "vitest";
import { writeBertGraph } from "../../src/encoder/graph/bert.ts";
import { Checkpoint } from "../../src/encoder/graph/checkpoint.ts";
import { GRAPH_FILE } from "../../src/encoder/graph/files.ts";
import { LINEAR } from "../../src/encoder/graph/linear.ts";
import { OnnxWriter } from "../../src/encoder/graph/onnx-writer.ts";
import { expectNear } from "../support/assertions.ts";
import { temporaryFolder } from "../support/folders.ts";

vi.stubEnv("ORT_DISABLE_TELEMETRY", "1");
const { InferenceSession, Tensor } = await import("onnxruntime-node");

// A model with no layers, in which a token's vector is its position's: +1 in that place and −1 in the last.
const TENSORS = {
  "word_embeddings.weight": [0, 0, 0, 0],
  "token_type_embeddings.weight": [0, 0, 0, 0],
  "position_embeddings.weight": [1, 0, 0, -1, 0, 1, 0, -1, 0, 0, 1, -1],
  "LayerNorm.weight": [1, 1, 1, 1],
  "LayerNorm.bias": [0, 0, 0, 0],
};

function writeCheckpoint(path, prefix) {
  let end = 0;
  const entries = Object.entries(TENSORS).map(([name, { length }]) => {
    end += 4 * length;
    return [`${prefix}embeddings.${name}`, { dtype: "F32", data_offsets: [end - 4 * length, end] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const parts = [BigUint64Array.of(BigInt(header.length)), Float32Array.from(Object.values(TENSORS).flat())];
  const [length, data] = parts.map(({ buffer }) => Buffer.from(buffer));
  writeFileSync(path, Buffer.concat([length, header, data]));
  return new Checkpoint(path);
}

it.each([
  ["bert", "bert.", 0],
  ["roberta", "roberta.", 2],
  ["xlm-roberta", "", 2],
])("%s, with the prefix %j, starts at position %i", async (model_type, prefix, first) => {
  const folder = temporaryFolder();
  const checkpoint = writeCheckpoint(join(folder, "model.safetensors"), prefix);
  const config = { model_type, hidden_size: 4, num_hidden_layers: 0, layer_norm_eps: 1e-12 };
  writeBertGraph(new OnnxWriter(folder), config, checkpoint, LINEAR.fp32);
  checkpoint.close();
  const session = await InferenceSession.create(join(folder, GRAPH_FILE));
  const [ids, mask] = [0, 1].map((value) => new Tensor(Int32Array.of(value), [1, 1]));
  const expected = [0, 0, 0, -Math.SQRT1_2].with(first, Math.SQRT1_2);
  expectNear([...(await session.run({ ids, mask })).vectors.data], expected);
});
