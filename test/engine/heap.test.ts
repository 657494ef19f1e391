// What a heap snapshot still shows of a text. Each case has a process of its own, whose main thread is searched.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { startServer } from "../../src/api/server.ts";
import { createEngine } from "../../src/engine/index.ts";
import { freshSettings } from "../support/settings.ts";

/** The secret is a word short enough for its stem to be remembered, and the program holds it only backwards. */
async function isLeftAfter(steps, settings = {}) {
  const program = `
    import { getHeapSnapshot } from "node:v8";
    import { buffer } from "node:stream/consumers";
    import { createEngine } from "./dist/library/index.js";
    const engine = await createEngine(${JSON.stringify({ databaseUrl: null, ...settings })});
    const secret = () => Buffer.from("ikslawok").reverse();
    const summarize = (word, cache) => engine.summarize({
      documents: [{ text: "The nurse said that " + word + " has a fever. The ward was closed for the rest of the week." }],
      options: { method: "LEXICAL_COVERAGE" },
      cache,
    }, { rationale: true }).then(() => {});
    ${steps}
    // V8 keeps the last text that a pattern matched.
    await summarize("someone");
    console.log((await buffer(getHeapSnapshot())).includes(secret()));
    await engine.close();`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", program]);
  return JSON.parse(stdout);
}

it("holds a text, unless it came with cache: NONE", async () => {
  expect(await isLeftAfter("await summarize(secret());")).toBe(true);
  expect(await isLeftAfter('await summarize(secret(), "NONE");')).toBe(false);
});

it("holds none after cache.clear(), even where a server runs that call", async () => {
  const settings = await freshSettings();
  const engine = createEngine(settings);
  const server = await startServer(engine, { host: "127.0.0.1", port: 0, apiKeys: [] });
  onTestFinished(() => server.stop().then(engine.close));
  const { dataDir, databaseUrl = null } = settings;
  expect(await isLeftAfter("await summarize(secret()); await engine.cache.clear();", { dataDir, databaseUrl })).toBe(
    false,
  );
});
