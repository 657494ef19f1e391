// Scores gistql and sumy in one run of `gistql eval`. See docs/evaluation.md.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { openEngine, planFiles } from "../dist/cli/eval.js";
import { casesOf } from "../dist/evaluate/dataset.js";
import { SETS } from "./sets.mjs";
import { sumySystems } from "./sumy.mjs";

const program = new Command("npm run bench:quality --")
  .description("Any other flag goes on to `gistql eval`.")
  .argument("<folder>", "holds a NAME.jsonl for each set")
  .argument("[flags...]")
  .option("--sets <names>", "with commas between; one that is not listed runs whole", Object.keys(SETS).join())
  .option("--held-out", "the clusters after those on which the constants were chosen")
  .option("--no-sumy", "leave the peer out")
  .option("--first <counts>")
  .option("--skip <counts>")
  .option("--words <caps>")
  .option("--protocols <names>", "", "all")
  .allowUnknownOption()
  .action(run);
await program.parseAsync().catch((error) => program.error(error.message));

async function run(folder, others, { sets, heldOut, sumy, ...given }) {
  const names = sets.split(",");
  const paths = names.map((name) => join(folder, `${name}.jsonl`));
  const each = (key) => names.map((name) => SETS[name]?.[key] ?? "").join();
  const caps = given.protocols === "sentences" ? {} : { words: each("words") };
  const flags = { ...caps, [heldOut ? "skip" : "first"]: each("fitted"), ...given };

  const scratch = mkdtempSync(join(tmpdir(), "gistql-quality-"));
  try {
    const systems = sumy ? sumySystems(await splitFiles(paths, flags), scratch) : [];
    const options = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const args = ["dist/cli/main.js", "eval", ...paths, ...options, ...systems, ...others];
    process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function splitFiles(paths, flags) {
  const files = await planFiles(paths, flags);
  const engine = await openEngine();
  try {
    for (const file of files) file.cases = await casesOf(file.entries, engine.steps);
    return files;
  } finally {
    await engine.close();
  }
}
