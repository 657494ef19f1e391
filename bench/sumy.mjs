import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sentencesOf } from "../dist/evaluate/dataset.js";
import { getOrCreate } from "../dist/lib/collections.js";
import { sumyPython } from "./python.mjs";

/**
 * Has sumy rank gistql's own sentences, so that only the ranking differs. Writes a file for each of its methods into the
 * folder, and returns them as `--system` flags.
 */
export function sumySystems(files, folder) {
  const python = sumyPython();
  const linesByMethod = new Map();
  for (const { path, cases } of files) {
    console.error(`sumy ranks ${cases.length} clusters of ${path}`);
    const clusters = cases.map(({ language, source }) => ({ language, sentences: sentencesOf(source) }));
    const output = execFileSync(python, ["bench/sumy_peer.py", ".cache/sumy/rankings"], {
      input: clusters.map((cluster) => `${JSON.stringify(cluster)}\n`).join(""),
      stdio: ["pipe", "pipe", "inherit"],
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    for (const [at, line] of output.split("\n").filter(Boolean).entries()) {
      for (const [method, order] of Object.entries(JSON.parse(line))) {
        const ranking = order.map((index) => clusters[at].sentences[index]);
        getOrCreate(linesByMethod, method, () => []).push(JSON.stringify({ file: path, id: cases[at].id, ranking }));
      }
    }
  }
  return [...linesByMethod].flatMap(([method, lines]) => {
    const path = join(folder, `${method}.jsonl`);
    writeFileSync(path, lines.join("\n"));
    return ["--system", `sumy ${method}=${path}`];
  });
}
