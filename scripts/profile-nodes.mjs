import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GRAPH_FILE } from "../dist/encoder/graph/files.js";
import { feedsOf } from "../dist/encoder/local/inference.js";
import { openSession } from "../dist/encoder/local/session.js";

/** Runs a prepared model on batches of tokenized texts under ONNX Runtime's profiler, and returns each run of a node. */
export async function profileNodes(model, backend, batches) {
  const folder = mkdtempSync(join(tmpdir(), "gistql-profile-"));
  try {
    const profiling = { enableProfiling: true, profileFilePrefix: join(folder, "profile") };
    const session = await openSession(join(model, GRAPH_FILE), backend, profiling);
    for (const rows of batches) await session.run(feedsOf(rows));
    session.endProfiling();
    const events = JSON.parse(readFileSync(join(folder, readdirSync(folder)[0]), "utf8"));
    return events
      .filter(({ cat, args }) => cat === "Node" && args.provider)
      .map(({ args, dur }) => ({ operator: args.op_name, provider: args.provider, microseconds: dur }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
