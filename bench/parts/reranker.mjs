// Each reranker in its child process, beside sentence-transformers' CrossEncoder.
import { setTimeout } from "node:timers/promises";
import { openLocalEncoder } from "../../dist/encoder/local/local-encoder.js";
import { readSettings } from "../../dist/engine/settings.js";
import { mean } from "../../dist/lib/math.js";
import { readClusters, sentencesOf } from "../articles.mjs";
import { REST_MS, startCrossEncoder } from "../peer.mjs";
import { report, secondsOf } from "../report.mjs";
import { familyCpuMilliseconds } from "../server.mjs";

const QUESTIONS = 10;

export async function measure({ path }) {
  const [warmUp, ...calls] = readClusters(path)
    .slice(0, QUESTIONS + 1)
    .map(({ query, documents }) => ({ query, texts: documents.flatMap(({ text }) => sentencesOf(text)) }));
  const settings = readSettings({ ...process.env, GISTQL_DATA_DIR: ".cache" });
  const encoder = await openLocalEncoder({ ...settings, device: "cpu", precision: "int8" }, {});
  try {
    for (const { name } of encoder.rerankers) {
      const ours = { name: "gistql", ask: ({ query, texts }) => encoder.rerank(name, query, texts) };
      const peer = await startCrossEncoder(name);
      try {
        await race([ours, peer], [warmUp]);
        reportRace(name, await race([ours, peer], calls));
      } finally {
        peer.stop();
      }
    }
  } finally {
    await encoder.close();
  }
}

/** They take turns on each call. The one that waits is idle, so the processor's time of all is the other's. */
async function race(runners, calls) {
  const results = runners.map(({ name }) => ({ name, seconds: 0, cpuSeconds: 0, scores: [] }));
  for (const call of calls) {
    for (const [at, result] of results.entries()) {
      await setTimeout(REST_MS);
      const before = familyCpuMilliseconds(process.pid);
      result.seconds += await secondsOf(async () => result.scores.push(await runners[at].ask(call)));
      result.cpuSeconds += (familyCpuMilliseconds(process.pid) - before) / 1000;
    }
  }
  return results;
}

function reportRace(model, [ours, peer]) {
  const [actual, expected] = [ours.scores.flat(), peer.scores.flat()];
  const rates = ({ seconds, cpuSeconds }) =>
    `${(actual.length / seconds).toFixed(0)} pairs/s, ${(actual.length / cpuSeconds).toFixed(0)} a CPU second`;
  const ratios = ["seconds", "cpuSeconds"].map((clock) => (peer[clock] / ours[clock]).toFixed(2));
  report(model.split("/")[1], `${rates(ours)}, over ${actual.length} pairs`);
  report(`  ${peer.name}`, `${rates(peer)}; ratios ${ratios.join(" and ")}`);

  const errors = actual.map((logit, at) => Math.abs(logit - expected[at]));
  const best = (scores) => scores.indexOf(Math.max(...scores));
  const agreed = ours.scores.filter((scores, at) => best(scores) === best(peer.scores[at])).length;
  report("  logits differ by", `mean ${mean(errors).toFixed(3)}, most ${Math.max(...errors).toFixed(3)}`);
  report("  the same best sentence", `${agreed} of ${ours.scores.length}`);
}
