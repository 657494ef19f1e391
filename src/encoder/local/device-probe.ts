// The entry point of a process that runs a small BERT on a device. If it cannot, it prints why and fails.
// A simpler graph would pass where the models fail: the CUDA provider loads cuDNN only for attention and pooling.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../lib/errors.ts";
import { dot } from "../../lib/math.ts";
import { type BertConfig, writeBertGraph } from "../graph/bert.ts";
import { GRAPH_FILE } from "../graph/files.ts";
import { LINEAR } from "../graph/linear.ts";
import { OnnxWriter } from "../graph/onnx-writer.ts";
import type { Backend } from "./device.ts";
import { runWrittenGraph } from "./inference.ts";
import { openSession } from "./session.ts";

/** Its heads are as wide as MiniLM's, so that attention takes the same kernel. */
const WIDTH = 64;
const CONFIG: BertConfig = {
  model_type: "bert",
  hidden_size: WIDTH,
  intermediate_size: WIDTH,
  num_hidden_layers: 1,
  num_attention_heads: 2,
  layer_norm_eps: 1e-5,
};
const ROWS = [Array.from({ length: 20 }, (_, at) => at), [3, 1, 4]].map((ids) => ({ ids }));
const MIN_COSINE = 0.999;

/** Arbitrary but fixed. Every table and matrix is square. */
function read(name: string): Float32Array {
  const isVector = /bias|LayerNorm/.test(name);
  const middle = name.endsWith("LayerNorm.weight") ? 1 : 0;
  const length = isVector ? WIDTH : WIDTH * WIDTH;
  return Float32Array.from({ length }, (_, at) => middle + 0.1 * Math.sin(at * at + name.length));
}

const folder = mkdtempSync(join(tmpdir(), "gistql-probe-"));
try {
  writeBertGraph(new OnnxWriter(folder), CONFIG, { read }, LINEAR.fp16, { forGpu: true });
  const runOn = async (backend: Backend) => runWrittenGraph(await openSession(join(folder, GRAPH_FILE), backend), ROWS);
  const [actual, expected] = [await runOn(process.argv[2] as Backend), await runOn("cpu")];
  const cosine = Math.min(...actual.map((vector, row) => dot(vector, expected[row])));
  if (!(cosine >= MIN_COSINE)) throw new Error(`its vectors have a cosine of ${cosine.toFixed(3)} with the CPU's`);
} catch (error) {
  console.log(messageOf(error));
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
