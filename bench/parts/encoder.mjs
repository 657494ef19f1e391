// The encoder alone, in its child process, beside two peers.
import { setTimeout } from "node:timers/promises";
import { openLocalEncoder } from "../../dist/encoder/local/local-encoder.js";
import { readSettings } from "../../dist/engine/settings.js";
import { dot, mean } from "../../dist/lib/math.js";
import { MODEL, REST_MS, startSentenceTransformers, startTransformersJs } from "../peer.mjs";
import { reportProducts } from "../profile-graph.mjs";
import { report, secondsOf } from "../report.mjs";

const WARM_UP = 3;
const BULK_CALLS = 2;

const open = (precision) =>
  openLocalEncoder({ ...readSettings({ ...process.env, GISTQL_DATA_DIR: ".cache" }), device: "cpu", precision }, {});

export async function measure({ articles }) {
  const encoder = await open("int8");
  const ours = { name: "gistql", secondsFor: (texts) => secondsOf(() => encoder.encode(MODEL, texts)) };
  const peers = [await startSentenceTransformers(), await startTransformersJs()];
  const calls = articles.map(({ sentences }) => sentences);
  const sentences = calls.slice(WARM_UP).flat();
  try {
    await race([ours, ...peers], calls.slice(0, WARM_UP));
    reportRace("an article a call", await race([ours, ...peers], calls.slice(WARM_UP)));
    reportRace("in bulk", await race([ours, ...peers], Array(BULK_CALLS).fill(sentences)));
    await compareWithFloats(encoder, sentences);
    await reportProducts(encoder.models.find(({ name }) => name === MODEL).fingerprint, sentences);
  } finally {
    for (const peer of peers) peer.stop();
    await encoder.close();
  }
}

/** They take turns on each call, so that a slow spell of the machine falls on all. */
async function race(runners, calls) {
  const seconds = runners.map(() => 0);
  for (const call of calls) {
    for (const [at, runner] of runners.entries()) {
      await setTimeout(REST_MS);
      seconds[at] += await runner.secondsFor(call);
    }
  }
  return runners.map(({ name }, at) => ({ name, rate: calls.flat().length / seconds[at] }));
}

function reportRace(work, [ours, ...peers]) {
  report(`encoder, ${work}`, `${ours.rate.toFixed(0)} sentences/s`);
  for (const { name, rate } of peers)
    report(`  ${name}`, `${rate.toFixed(0)} sentences/s; ratio ${(ours.rate / rate).toFixed(2)}`);
}

async function compareWithFloats(encoder, sentences) {
  const exact = await open("fp32");
  const [rounded, floats] = [await encoder.encode(MODEL, sentences), await exact.encode(MODEL, sentences)];
  await exact.close();
  const cosines = rounded.map(({ vector }, at) => dot(vector, floats[at].vector));
  report("int8 against fp32, cosine", `mean ${mean(cosines).toFixed(4)}, least ${Math.min(...cosines).toFixed(4)}`);
}
