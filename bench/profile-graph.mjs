import { join } from "node:path";
import { batchByTokens } from "../dist/encoder/local/inference.js";
import { loadTokenizer } from "../dist/encoder/local/tokenizer.js";
import { readManifests } from "../dist/encoder/model/manifests.js";
import { profileNodes } from "../scripts/profile-nodes.mjs";
import { MODEL } from "./peer.mjs";
import { report } from "./report.mjs";

const SHOWN = 5;

/** Runs the prepared graph under ONNX Runtime's profiler, and reports where its operators' time goes. */
export async function reportProducts(fingerprint, sentences) {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { BATCH_TOKENS } = await import("../dist/encoder/local/inference.js");
  const folder = join(".cache/graphs", fingerprint);
  const tokenize = loadTokenizer(
    folder,
    readManifests().find(({ repository }) => repository === MODEL),
  );
  const rows = sentences.map(tokenize);
  const lengths = rows.map(({ ids }) => ids.length);
  const batches = batchByTokens(lengths, BATCH_TOKENS.cpu).map((batch) => batch.map((index) => rows[index]));
  const times = new Map();
  for (const { operator, microseconds } of await profileNodes(folder, "cpu", batches)) {
    times.set(operator, (times.get(operator) ?? 0) + microseconds);
  }
  const total = [...times.values()].reduce((a, b) => a + b);
  const shares = [...times]
    .sort((a, b) => b[1] - a[1])
    .map(([name, time]) => `${name} ${Math.round((100 * time) / total)}%`);
  report("the graph's time", shares.slice(0, SHOWN).join(", "));
}
