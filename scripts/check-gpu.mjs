// Checks the fp16 graph on this machine's GPU: where its nodes run, how near it is to fp32, and how fast it is.
// Usage: npm run check:gpu -- [ENCODER] [--device cpu]. On the CPU the first check fails, as it should.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { openLocalEncoder } from "../dist/encoder/open-local-encoder.js";
import { preparedFolderOf } from "../dist/encoder/prepare-model.js";
import { ENGLISH_MODEL, findModel } from "../dist/engine/models.js";
import { messageOf } from "../dist/errors.js";
import { packageFile } from "../dist/package-file.js";
import { readSettings } from "../dist/settings.js";
import { dot } from "../dist/summarize/math.js";
import { profileNodes } from "./profile-nodes.mjs";

const LEAST_COSINE = 0.999;
const TIMED_SENTENCES = { cuda: 20_000, cpu: 50 };

const opened = [];
try {
  const { values, positionals } = parseArgs({
    options: { device: { type: "string", default: "cuda" } },
    allowPositionals: true,
  });
  const settings = readSettings({ ...process.env, GISTQL_DEVICE: values.device, GISTQL_PRECISION: "fp16" });
  const half = await open(settings);
  const full = await open({ ...settings, device: "cpu", precision: "fp32" });
  const { name } = findModel(half.models, positionals[0] ?? ENGLISH_MODEL, "encoder");
  if (half.manifestOf(name).ownGraph) throw new Error(`${name} runs its own ONNX file, and has no fp16 graph`);

  const sentences = readSentences();
  const [actual, expected] = [await half.encode(name, sentences), await full.encode(name, sentences)];
  const cosine = Math.min(...actual.map(({ vector }, at) => dot(vector, expected[at].vector)));
  const nodes = await profileNodes(preparedFolderOf(half.manifestOf(name), settings), half.backend, [[[5, 6, 7], [8]]]);
  const strays = nodes.filter(({ provider }) => provider !== "CUDAExecutionProvider").map(({ operator }) => operator);

  const elsewhere = strays.length > 0 ? `; not ${[...new Set(strays)].join(", ")}` : "";
  report(
    nodes.length > 0 && strays.length === 0,
    `${nodes.length - strays.length} of ${nodes.length} nodes ran on CUDA${elsewhere}`,
  );
  report(
    cosine >= LEAST_COSINE,
    `the least cosine with fp32 is ${cosine.toFixed(6)}, over ${sentences.length} sentences`,
  );
  console.log(`${await time(half, name, sentences)} sentences a second with ${name}, tokenizing included`);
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

function readSentences() {
  const paths = ["en/flood-1", "en/flood-2", "en/flood-3", "vi/bao-1"].map((name) => `examples/${name}.txt`);
  return paths.flatMap((path) =>
    readFileSync(packageFile(path), "utf8")
      .trim()
      .split(/(?<=\.)\s+/),
  );
}

/** The first pass is not timed, since the runtime then reserves its memory. */
async function time(encoder, name, sentences) {
  const texts = Array.from({ length: TIMED_SENTENCES[encoder.backend] }, (_, at) => sentences[at % sentences.length]);
  await encoder.encode(name, texts);
  const start = performance.now();
  await encoder.encode(name, texts);
  return Math.round(texts.length / ((performance.now() - start) / 1000));
}
