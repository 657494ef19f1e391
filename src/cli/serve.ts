import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { startServer } from "../api/server.ts";
import { createEngine, type Engine, readSettings } from "../engine/index.ts";
import { repeat, runWorker } from "../engine/jobs/worker.ts";
import { hasKeys } from "../http/access.ts";
import { messageOf } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import { greet, openLog, stopSignal } from "./long-running.ts";

const REFRESH_EVERY_MS = 30_000;
const FORGET_EVERY_MS = 2000;
const SAMPLE_TEXT =
  "The river flooded 400 homes in Thornwick on Monday. The weather was mild. The council said that a gap in the flood wall let the river in. A concert was postponed.";

export async function serve({ host, port, worker }: { host: string; port: number; worker: boolean }): Promise<void> {
  // What leaves the caches is old garbage, for which V8 would let the heap grow to four times what is live.
  setFlagsFromString("--heap-growing-percent=75");
  const settings = readSettings();
  const { apiKeys, readKeys, allowedOrigins } = settings;
  const { log, downloads, observers, onFault } = openLog("server", settings);
  if (!worker && !settings.databaseUrl)
    log.warn("No jobs will run: `gistql worker` cannot reach the embedded database.");
  const engine = createEngine(settings, observers);
  try {
    const store = await engine.store();
    const server = await startServer(engine, { host, port, apiKeys, readKeys, allowedOrigins, log, downloads });
    const stopping = stopSignal();
    // The greeting waits for the model, whose first download the page can show.
    log.info(`The page is at ${pageAt(server.url)}`);
    announce(engine, server.url, hasKeys(settings), stopping, log).then(() =>
      repeat(store.refreshStatistics, REFRESH_EVERY_MS, stopping, onFault),
    );
    await Promise.all([
      once(stopping, "abort").then(() => {
        log.info("Stopping, once the requests in flight are answered.");
        return server.stop();
      }),
      worker && runWorker(store, stopping, onFault, log),
      settings.databaseUrl && repeat(store.forgetRemoved, FORGET_EVERY_MS, stopping, onFault),
    ]);
  } finally {
    await engine.close();
  }
}

const pageAt = (url: string) => new URL("/", url).href;

async function announce(
  engine: Engine,
  url: string,
  needsKey: boolean,
  stopping: AbortSignal,
  log: Log,
): Promise<void> {
  const failure = await engine.loadDefaultModel().catch(messageOf);
  if (stopping.aborted) return;
  if (failure)
    log.warn(`${failure}\nLEXICAL_COVERAGE, LEAD and cached texts still work, and a later request will try again.`);
  const body = {
    query:
      "query ($text: String!) { summarize(input: {documents: [{text: $text}], options: {sentences: 2}}) { text } }",
    variables: { text: SAMPLE_TEXT },
  };
  const headers = `-H 'content-type: application/json'${needsKey ? ' -H "authorization: Bearer $KEY"' : ""}`;
  const curl = `curl -s ${url} ${headers} -d '${JSON.stringify(body)}'`;
  await greet(`gistql is ready at ${url}\n\nOpen ${pageAt(url)} in a browser, or try:\n\n${curl}\n`);
}
