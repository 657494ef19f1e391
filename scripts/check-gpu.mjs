// Checks the fp16 graph on this machine's GPU: where its nodes run, how near it is to fp32, and how fast it is.
// Usage: npm run check:gpu -- [ENCODER] [--device cpu]. On the CPU the first check fails, as it should.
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
    cosine >= MIN_COSINE,
    `the least cosine with fp32 is ${cosine.toFixed(6)}, over ${sentences.length} sentences`,
  );
  const [first, again] = await time(half, name, sentences);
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

function readSentences() {
  const paths = ["en/flood-1", "en/flood-2", "en/flood-3", "vi/bao-1"].map((name) => `examples/${name}.txt`);
  return paths.flatMap((path) =>
    readFileSync(packageFile(path), "utf8")
      .trim()
      .split(/(?<=\.)\s+/),
  );
}

/** Each call has another size, as a server's have, so that work which a kernel does for each new shape shows. */
async function time(encoder, name, sentences) {
  const textsOf = (count) => Array.from({ length: count }, (_, at) => sentences[(count + at) % sentences.length]);
  const calls = Array.from({ length: TIMED_CALLS[encoder.backend] }, (_, at) => textsOf(at + 1));
  // The runtime reserves its memory in a larger call, which is not timed.
  await encoder.encode(name, textsOf(2 * calls.length));
  const pass = async () => {
    const start = performance.now();
    for (const texts of calls) await encoder.encode(name, texts);
    return Math.round(calls.flat().length / ((performance.now() - start) / 1000));
  };
  return [await pass(), await pass()];
}
