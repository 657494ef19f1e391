// `gistql summarize` of one article, from the start of its process to the end. The model is on disk and the database
// exists, but the article is new to the cache.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { quantile, report, secondsOf } from "../report.mjs";

const MAIN = "dist/cli/main.js";
const RUNS = 7;

export async function measure({ articles }) {
  const dataDir = mkdtempSync(join(tmpdir(), "gistql-bench-"));
  mkdirSync(".cache/graphs", { recursive: true });
  symlinkSync(resolve(".cache/graphs"), join(dataDir, "graphs"));
  const env = {
    ...process.env,
    GISTQL_DATABASE_URL: "",
    DATABASE_URL: "",
    GISTQL_API_KEYS: "",
    GISTQL_DATA_DIR: dataDir,
  };
  const node = (args, input) => execFileSync(process.execPath, args, { env, input });
  const summarize =
    (method) =>
    ({ text }) =>
      node([MAIN, "summarize", "--method", method], text);

  async function time(name, run, texts) {
    run(texts[0]);
    const seconds = [];
    for (const text of texts.slice(1)) seconds.push(await secondsOf(() => run(text)));
    report(name, `${quantile(seconds, 0.5).toFixed(2)} s; at most ${Math.max(...seconds).toFixed(2)} s`);
  }
  async function timeMethods(where, texts) {
    await time(`command, ${where}`, summarize("COVERAGE"), texts);
    await time("  the same articles again", summarize("COVERAGE"), texts);
    await time("  LEXICAL_COVERAGE", summarize("LEXICAL_COVERAGE"), texts);
  }

  const [first, second] = [0, 1].map((half) => articles.slice(half * (RUNS + 1), (half + 1) * (RUNS + 1)));
  try {
    await timeMethods("with no server", first);
    const server = spawn(process.execPath, [MAIN, "serve", "--port", "0"], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    await once(server.stdout, "data");
    await timeMethods("through a server", second).finally(() => server.kill());
    await once(server, "exit");
    await time("  Node alone", () => node(["--eval", ""]), first);
  } finally {
    rmSync(dataDir, { recursive: true });
  }
}
