// Checks the fp16 graph on this machine's GPU: where its nodes run, how near it is to fp32, and how fast it is.
// Usage: npm run check:gpu -- [ENCODER or RERANKER] [--device cpu]. On the CPU the first check fails, as it should.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { preparedFolderOf } from "../dist/encoder/graph/prepare.js";
import { openLocalEncoder } from "../dist/encoder/local/local-encoder.js";
import { ENGLISH_MODEL, findModel } from "../dist/engine/encoding/models.js";
import { readSettings } from "../dist/engine/settings.js";
import { messageOf } from "../dist/lib/errors.js";
import { dot } from "../dist/lib/math.js";
import { packageFile } from "../dist/lib/package-file.js";
import { profileNodes } from "./profile-nodes.mjs";

const MIN_COSINE = 0.999;
const MAX_LOGIT_ERROR = 0.1;
const QUERY = "How many people had to leave their homes?";
const TIMED_CALLS = { cuda: 300, cpu: 10 };
/** How many times slower batches may be the first time that their shapes are met. */
const MAX_SLOWDOWN = 2;

const opened = [];
try {
  const { values, positionals } = parseArgs({
    options: { device: { type: "string", default: "cuda" } },
    allowPositionals: true,
  });
  const settings = readSettings({ ...process.env, GISTQL_DEVICE: values.device, GISTQL_PRECISION: "fp16" });
  const half = await open(settings);
  const full = await open({ ...settings, device: "cpu", precision: "fp32" });
  const { name } = findModel([...half.models, ...half.rerankers], positionals[0] ?? ENGLISH_MODEL, "encoder");
  if (half.manifestOf(name).ownGraph) throw new Error(`${name} runs its own ONNX file, and has no fp16 graph`);

  const sentences = readSentences();
  const query = half.manifestOf(name).reranker && QUERY;
  const run = (encoder, texts) => encoder.encode(name, texts, undefined, query);
  const [actual, expected] = [await run(half, sentences), await run(full, sentences)];
  const rows = [[5, 6, 7], [8]].map((ids) => ({ ids, types: query && ids.map(() => 0) }));
  const nodes = await profileNodes(preparedFolderOf(half.manifestOf(name), settings), half.backend, [rows]);
  const strays = nodes.filter(({ provider }) => provider !== "CUDAExecutionProvider").map(({ operator }) => operator);

  const elsewhere = strays.length > 0 ? `; not ${[...new Set(strays)].join(", ")}` : "";
  report(
    nodes.length > 0 && strays.length === 0,
    `${nodes.length - strays.length} of ${nodes.length} nodes ran on CUDA${elsewhere}`,
  );
  (query ? compareLogits : compareVectors)(actual, expected);
  const [first, again] = await time((texts) => run(half, texts), half.backend, sentences);
  report(
    again <= MAX_SLOWDOWN * first,
    `${first} sentences a second in batches of new shapes, and ${again} in the same again, tokenizing included`,
  );
} catch (error) {
  report(false, messageOf(error));
} finally {
  await Promise.all(opened.map((encoder) => encoder.close()));
}

async function open(settings) {
  opened.push(await openLocalEncoder(settings, { onNotice: console.error }));
  return opened.at(-1);
}

function report(passed, text) {
  console.log(`${passed ? "ok" : "FAILED"}: ${text}`);
  if (!passed) process.exitCode = 1;
}

function compareVectors(actual, expected) {
  const cosine = Math.min(...actual.map(({ vector }, at) => dot(vector, expected[at].vector)));
  report(cosine >= MIN_COSINE, `the least cosine with fp32 is ${cosine.toFixed(6)}, over ${actual.length} sentences`);
}

function compareLogits(actual, expected) {
  const error = Math.max(...actual.map(({ vector }, at) => Math.abs(vector[0] - expected[at].vector[0])));
  report(
    error <= MAX_LOGIT_ERROR,
    `logits differ from fp32's by up to ${error.toFixed(4)}, over ${actual.length} pairs`,
  );
}

function readSentences() {
  const paths = ["en/flood-1", "en/flood-2", "en/flood-3", "vi/bao-1"].map((name) => `examples/${name}.txt`);
  return paths.flatMap((path) =>
    readFileSync(packageFile(path), "utf8")
      .trim()
      .split(/(?<=\.)\s+/),
  );
}

/** Each call has another size, as a server's have, so that work which a kernel does for each new shape shows. */
async function time(run, backend, sentences) {
  const textsOf = (count) => Array.from({ length: count }, (_, at) => sentences[(count + at) % sentences.length]);
  const calls = Array.from({ length: TIMED_CALLS[backend] }, (_, at) => textsOf(at + 1));
  // The runtime reserves its memory in a larger call, which is not timed.
  await run(textsOf(2 * calls.length));
  const pass = async () => {
    const start = performance.now();
    for (const texts of calls) await run(texts);
    return Math.round(calls.flat().length / ((performance.now() - start) / 1000));
  };
  return [await pass(), await pass()];
}
