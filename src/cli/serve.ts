import { setTimeout } from "node:timers/promises";
import { startServer } from "../api/server.ts";
import { createEngine, type Engine, readSettings } from "../engine/index.ts";
import { messageOf } from "../errors.ts";
import { notify, print, terminalObservers } from "./terminal.ts";

const SETTLE_EVERY_MS = 30_000;
const SAMPLE_TEXT =
  "The river flooded 400 homes in Thornwick on Monday. The weather was mild. The council said that a gap in the flood wall let the river in. A concert was postponed.";

export async function serve({ host, port }: { host: string; port: number }): Promise<void> {
  const settings = readSettings();
  const { apiKeys } = settings;
  const engine = await createEngine(settings, terminalObservers());
  try {
    const server = await startServer(engine, { host, port, apiKeys, onFault: reportFault });
    const stopping = new AbortController();
    const stopped = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
    const announcing = announce(engine, server.url, apiKeys.length > 0, stopping.signal);
    announcing.then(() => keepSettling(engine, stopping.signal));
    await stopped;
    stopping.abort();
    await server.stop();
  } finally {
    await engine.close();
  }
}

async function announce(engine: Engine, url: string, needsKey: boolean, stopping: AbortSignal): Promise<void> {
  const failure = await engine.loadDefaultModel().catch(messageOf);
  if (stopping.aborted) return;
  if (failure)
    notify(`${failure}\nLEXICAL_COVERAGE, LEAD and cached texts still work, and a later request will try again.`);
  const body = {
    query:
      "query ($text: String!) { summarize(input: {documents: [{text: $text}], options: {sentences: 2}}) { text } }",
    variables: { text: SAMPLE_TEXT },
  };
  const headers = `-H 'content-type: application/json'${needsKey ? ' -H "authorization: Bearer $KEY"' : ""}`;
  await print(`gistql is ready at ${url}\n\nTry it:\n\ncurl -s ${url} ${headers} -d '${JSON.stringify(body)}'\n`);
}

async function keepSettling(engine: Engine, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted) {
    await engine.settle().catch((fault) => stopping.aborted || reportFault(fault));
    await setTimeout(SETTLE_EVERY_MS, undefined, { signal: stopping }).catch(() => {});
  }
}

function reportFault(fault: unknown): void {
  notify(`Internal error: ${fault instanceof Error ? fault.stack : fault}`);
}
