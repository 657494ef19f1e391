// Usage: node scripts/measure-outliers.mjs NAME. Prints `outliers` for that manifest of models/.
// A reranker's name starts with rerankers/.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeBertGraph } from "../dist/encoder/graph/bert.js";
import { Checkpoint } from "../dist/encoder/graph/checkpoint.js";
import { CHECKPOINT_FILES, GRAPH_FILE } from "../dist/encoder/graph/files.js";
import { LINEAR } from "../dist/encoder/graph/linear.js";
import { OnnxWriter } from "../dist/encoder/graph/onnx-writer.js";
import { feedsOf } from "../dist/encoder/local/inference.js";
import { openSession } from "../dist/encoder/local/session.js";
import { loadPairTokenizer, loadTokenizer } from "../dist/encoder/local/tokenizer.js";
import { fetchModel } from "../dist/encoder/model/hub.js";
import { readSettings } from "../dist/engine/settings.js";
import { range } from "../dist/lib/collections.js";
import { mean } from "../dist/lib/math.js";

const SAMPLES = ["examples/en/flood-1.txt", "examples/vi/bao-1.txt"];
const QUERY = "How many people had to leave their homes?";
const MIN_FACTOR = 1.4;

/** Outputs each channel's peak at every product that reads a layer norm's states, instead of the vectors. */
class Probe extends OnnxWriter {
  #inputs = [];
  linear = (graph, input, ...rest) => {
    this.#inputs.push(input);
    return LINEAR.fp32(graph, input, ...rest);
  };
  finish(inputs) {
    // A layer's four products read its states and its own work by turns. A reranker's last ones read a single token.
    const states = this.#inputs.slice(0, manifest.reranker ? -2 : undefined).filter((_, at) => at % 2 === 0);
    const overTokens = this.constant(BigInt64Array.of(0n));
    const peaks = states.map((input) => this.node("ReduceMax", [this.node("Abs", [input]), overTokens]));
    super.finish(inputs, { name: "peaks", from: this.node("Concat", peaks, { axis: 0 }) });
  }
}

const manifest = JSON.parse(readFileSync(`models/${process.argv[2]}.json`, "utf8"));
const source = await fetchModel(manifest, readSettings().hub);
const scratch = mkdtempSync(join(tmpdir(), "gistql-outliers-"));
const probe = new Probe(scratch);
const config = JSON.parse(readFileSync(join(source, "config.json"), "utf8"));
const weights = CHECKPOINT_FILES.find((name) => name in manifest.files);
writeBertGraph(probe, config, new Checkpoint(join(source, weights)), probe.linear, { reranker: manifest.reranker });

const tokenize = manifest.reranker ? loadPairTokenizer(source, manifest)(QUERY) : loadTokenizer(source, manifest);
const texts = SAMPLES.flatMap((path) =>
  readFileSync(path, "utf8")
    .trim()
    .split(/(?<=\.)\s+/),
);
const session = await openSession(join(scratch, GRAPH_FILE), "cpu");
const { peaks } = await session.run(feedsOf(texts.map(tokenize)));
rmSync(scratch, { recursive: true });

const [products, width] = peaks.dims;
const overMedians = range(products).map((product) => {
  const row = peaks.data.subarray(product * width, (product + 1) * width);
  const median = row.toSorted()[width / 2];
  return row.map((peak) => peak / median);
});
// The root shares the excess evenly between the input and the weights.
const factors = range(width).map((channel) => [
  channel,
  +Math.sqrt(mean(overMedians.map((row) => row[channel]))).toFixed(1),
]);
console.log(JSON.stringify(Object.fromEntries(factors.filter(([, factor]) => factor >= MIN_FACTOR))));
