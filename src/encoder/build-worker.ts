// Runs on a thread of its own, so that the memory which the weights take goes back when it ends.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { workerData } from "node:worker_threads";
import { writeBertGraph } from "./bert-graph.ts";
import { Checkpoint } from "./checkpoint.ts";
import type { Precision } from "./encoder.ts";
import { TOKENIZER_FILES } from "./graph-files.ts";
import { LINEAR } from "./linear.ts";
import { OnnxWriter } from "./onnx-writer.ts";

export interface BuildOrder {
  source: string;
  target: string;
  precision: Precision;
}

const { source, target, precision }: BuildOrder = workerData;
const config = JSON.parse(readFileSync(join(source, "config.json"), "utf8"));
const checkpoint = new Checkpoint(join(source, "model.safetensors"));
writeBertGraph(new OnnxWriter(target), config, checkpoint, LINEAR[precision]);
checkpoint.close();
for (const name of TOKENIZER_FILES) copyFileSync(join(source, name), join(target, name));
