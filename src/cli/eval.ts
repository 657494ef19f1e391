import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createEngine, type Engine, GistqlError, readSettings, ServedElsewhere } from "../engine/index.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { htmlReport } from "../evaluate/report/html.ts";
import { textReport } from "../evaluate/report/text.ts";
import { type PlanFlags, planFrom, splitSystems } from "./eval-plan.ts";
import { checkOutputs } from "./output-files.ts";
import { createProgressBar, notify, print, terminalObservers } from "./terminal.ts";

export interface EvalFlags extends PlanFlags {
  json?: string;
  html?: string;
}

export async function evaluateFiles(paths: string[], { json, html, ...flags }: EvalFlags): Promise<void> {
  const plan = await planFrom(paths, flags);
  const inputs = [...paths, ...splitSystems(flags.system ?? []).map(({ path }) => path)];
  await checkOutputs({ "--json": json, "--html": html }, inputs);

  const draw = createProgressBar();
  const engine = await openEngine();
  const results = await evaluate(engine, plan, {
    onNotice: notify,
    onProgress: (stage, done, total) => draw(stage, done / total, `${done}/${total} clusters`),
  }).finally(() => engine.close());

  // The files come first, since a reader such as `head` may cut the table short.
  if (json) await writeFile(json, `${JSON.stringify(results, null, 2)}\n`);
  if (html) await writeFile(html, htmlReport(results));
  await print(textReport(results));
}

/**
 * The database only caches the vectors. A server cannot run the experiments for us, so beside one they go to a second
 * embedded database. A DATABASE_URL that cannot be used may be another program's, and gives way to the embedded one.
 */
export async function openEngine(settings = readSettings()): Promise<Engine> {
  const engine = createEngine(settings, terminalObservers());
  try {
    await engine.store();
    return engine;
  } catch (error) {
    await engine.close();
    const isBare = settings.databaseUrl && settings.databaseSetting === "DATABASE_URL";
    if (
      isBare &&
      error instanceof GistqlError &&
      (error.field === "DATABASE_URL" || error.code === "DATABASE_UNAVAILABLE")
    ) {
      notify(`Going on with the embedded database. ${error.message}`);
      return openEngine({ ...settings, databaseUrl: undefined });
    }
    if (!(error instanceof ServedElsewhere)) throw error;
    const dataDir = join(settings.dataDir, "eval");
    notify(`A server holds the database, so this run keeps its vectors in ${dataDir}.`);
    return openEngine({ ...settings, dataDir });
  }
}
