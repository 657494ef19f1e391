import { createEngine, GistqlError, readSettings } from "../engine/index.ts";
import { runWorker } from "../engine/jobs/worker.ts";
import { greet, openLog, stopSignal } from "./long-running.ts";

export async function work(): Promise<void> {
  const settings = readSettings();
  if (!settings.databaseUrl) {
    const problem = "a worker needs a Postgres server; on the embedded database, `gistql serve` runs the jobs";
    throw new GistqlError("BAD_USER_INPUT", problem, settings.databaseSetting);
  }
  const { log, observers, onFault } = openLog("worker", settings);
  const engine = createEngine(settings, observers);
  try {
    const store = await engine.store();
    const stopping = stopSignal();
    // A database that cannot hold the queue should end the command, and not only fill its log.
    await store.queue.reclaim();
    await greet("gistql's worker is ready.");
    await runWorker(store, stopping, onFault, log);
  } finally {
    await engine.close();
  }
}
