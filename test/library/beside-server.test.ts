// A program whose embedded database a server holds. The servers here run no worker, as under --no-worker.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished, vi } from "vitest";
import { LIMITS } from "../../src/api/limits/limits.ts";
import { startServer } from "../../src/api/server.ts";
import { createEngine as createInnerEngine, readSettings } from "../../src/engine/index.ts";
import { createEngine, GistqlError } from "../../src/library/index.ts";
import { socketsIn } from "../../src/store/embedded/sockets.ts";
import { environmentFor, startService } from "../support/commands.ts";
import { floods } from "../support/examples.ts";
import { temporaryFolder } from "../support/folders.ts";
import { call } from "../support/http.ts";
import { useEndpoint } from "../support/language-model.ts";
import { tinyModel } from "../support/tiny-models.ts";

const endpoint = await useEndpoint();
const dataDir = temporaryFolder();
const env = { ...environmentFor(dataDir), GISTQL_MODELS: tinyModel("bert"), GISTQL_LLM_URL: "" };
const LLM = { GISTQL_LLM_URL: endpoint.url, GISTQL_LLM_MODEL: "editor" };
const TINY = { encoder: "local/bert" };

async function serve(variables = {}) {
  const engine = createInnerEngine(readSettings({ ...env, ...variables }));
  const server = await startServer(engine, { host: "127.0.0.1", port: 0, apiKeys: ["key"] });
  const stop = () => server.stop().then(engine.close);
  onTestFinished(stop);
  return { engine, stop };
}

async function program(settings = {}) {
  const engine = await createEngine({ dataDir, databaseUrl: null, models: [tinyModel("bert")], ...settings });
  onTestFinished(() => engine.close());
  return engine;
}

async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

const notes = (count) => Array.from({ length: count }, (_, at) => ({ text: `Pump ${at} failed.`, cluster: "pump" }));

it("gives the same results and errors through a server as after it has stopped", async () => {
  const [server, engine] = [await serve(), await program()];
  await engine.corpora.create("news", TINY);
  const metadata = new Proxy({ link: new URL("https://example.org/a"), seen: new Date(0), open() {} }, {});
  const dated = (text, at) => ({ text, key: `f${at}`, cluster: "flood", publishedAt: new Date(at), metadata });
  const [first] = await engine.documents.add("news", floods.map(dated));
  expect(first.publishedAt).toEqual(new Date(0));
  expect(first.metadata).toEqual(JSON.parse(JSON.stringify(metadata)));
  await engine.jobs.finish((await engine.jobs.import("news", [...notes(201), { key: "blank", text: " " }])).id);
  await engine.jobs.finish((await engine.jobs.summarize("news", { method: "LEAD" })).id);

  const details = { candidates: true, reasons: true, features: true, rationale: true, documents: true, review: true };
  const withoutUsage = ({ rationale, ...summary }) => ({
    ...summary,
    usage: null,
    rationale: { ...rationale, baseline: { ...rationale.baseline, usage: null } },
  });
  const failure = (error) => ({ isOurs: error instanceof GistqlError, message: error.message, ...error });
  const askAll = () =>
    Promise.all([
      all(engine.documents.list("news")),
      all(engine.corpora.list()),
      all(engine.corpora.summaries("news")),
      all(engine.clusters.list("news", { updatedSince: new Date(0) })),
      engine.jobs.list("news"),
      engine.documents.sentences({ id: first.id }, { embedding: true, offsets: "UTF8" }),
      engine.clusters.summarize({ corpus: "news", key: "flood" }, details).then(withoutUsage),
      engine.summarize({ documentIds: [first.id] }, details).then(withoutUsage),
      engine.corpora.get("sport").catch(failure),
      engine.documents.add("news", [{ text: "Rain fell.", publishedAt: new Date(Number.NaN) }]).catch(failure),
      engine.documents.add("news", [{ text: "Rain fell.", metadata: [Infinity] }]).catch(failure),
      engine.summarize({ documentIds: [first.id] }, { signal: "now" }).catch(failure),
    ]);
  const served = await askAll();
  expect(served[0]).toHaveLength(204);
  expect(served.slice(-4)).toMatchObject(
    ["name", "documents[0].publishedAt", "documents[0].metadata", "details.signal"].map((field) => ({
      isOurs: true,
      field,
    })),
  );
  await server.stop();
  expect(await askAll()).toStrictEqual(served);
});

it("finds a server that starts later, and takes many calls at once, and more than the API would", async () => {
  const engine = await program();
  await engine.summarize({ documents: notes(1), options: { method: "LEAD" } });
  await serve();
  const found = await Promise.all(
    Array.from({ length: 700 }, () => engine.documents.get({ corpus: "news", key: "f1" })),
  );
  expect(new Set(found.map(({ text }) => text))).toEqual(new Set([floods[1]]));
  const documents = [{ text: "Rain fell.", metadata: "a".repeat(LIMITS.bodyBytes) }];
  expect((await engine.summarize({ documents, corpus: "news" })).text).toBe("Rain fell.");
  await engine.close();
  await expect(engine.corpora.get("news")).rejects.toThrow("The engine has been closed.");
});

it("sends a text to a server's language model only if the program names the same", async () => {
  const server = await serve(LLM);
  const reviewBy = async (settings) => {
    const input = { documents: [{ text: "Rain fell. Roads closed." }], corpus: "news" };
    const options = { method: "LEAD", sentences: 1, exclude: [{ documentIndex: 0, index: 0 }] };
    return (await (await program(settings)).summarize({ ...input, options }, { review: true })).rationale;
  };
  const same = { llmUrl: endpoint.url, llmModel: "editor" };
  for (const [settings, message] of [
    [{}, /is not configured/],
    [{ ...same, llmUrl: null }, /is not configured/],
    [{ ...same, llmUrl: `${endpoint.url}/other` }, /^llmUrl: differs on the server/],
    [{ ...same, llmModel: "critic" }, /^llmModel: differs/],
    [{ ...same, llmKey: "own" }, /^llmKey: differs/],
  ]) {
    expect(await reviewBy(settings)).toMatchObject({
      baseline: { text: "Rain fell." },
      review: null,
      reviewError: { code: "LLM_UNAVAILABLE", message: expect.stringMatching(message) },
    });
  }
  expect(endpoint.calls).toEqual([]);
  expect((await reviewBy(same)).review.model).toBe("editor");

  const release = endpoint.hold();
  const leaving = new AbortController();
  const cluster = { corpus: "news", key: "flood", options: { method: "RANDOM" } };
  const summary = (await program(same)).clusters.summarize(cluster, { review: true, signal: leaving.signal });
  await vi.waitUntil(() => endpoint.calls[1], 30_000);
  const dropped = once(endpoint.calls[1].response, "close");
  leaving.abort(new Error("No longer wanted."));
  await expect(summary).rejects.toThrow("No longer wanted.");
  await dropped;
  release();
  await server.stop();
});

it("refuses to encode by other settings than the program's own, and still reads", async () => {
  await serve({ GISTQL_PRECISION: "int8", HF_HUB_OFFLINE: "" });
  const { id } = await (await program({ precision: "int8", device: "auto" })).jobs.summarize("news");
  for (const settings of [{ precision: "fp32" }, { models: [tinyModel("roberta")] }, { offline: true }]) {
    const engine = await program({ onNotice() {}, ...settings });
    const refusal = { code: "BAD_USER_INPUT", field: Object.keys(settings)[0] };
    await expect(engine.documents.add("news", notes(1))).rejects.toMatchObject(refusal);
    await expect(engine.clusters.summarize({ corpus: "news", key: "flood" })).rejects.toMatchObject(refusal);
    await expect(engine.jobs.finish(id)).rejects.toMatchObject(refusal);
    expect((await engine.jobs.get(id)).state).toBe("QUEUED");
  }
  const engine = await program({ precision: "fp32" });
  await engine.jobs.cancel(id);
  expect((await engine.summarize({ documents: notes(1), options: TINY })).usage.encoded).toBe(1);
});

it("has the server run jobs while it works, and goes on by itself when the server stops", async () => {
  const [server, engine] = [await serve(), await program()];
  const untilDone = async () => {
    const { id } = await engine.jobs.summarize("news", { method: "LEAD" });
    await vi.waitUntil(async () => (await engine.jobs.get(id)).state === "DONE", 60_000);
  };
  const stopping = new AbortController();
  const stopped = engine.jobs.work({ signal: stopping.signal });
  await untilDone();
  stopping.abort();
  await expect(stopped).resolves.toBeUndefined();

  const working = engine.jobs.work();
  await untilDone();
  await Promise.all([server.stop(), untilDone()]);
  await engine.close();
  await expect(working).resolves.toBeUndefined();
});

it("finishes a job whose server is killed", async () => {
  const server = await startService("serve", env);
  onTestFinished(() => server.stop("SIGKILL"));
  const engine = await program();
  const documents = notes(600).map(({ text }) => ({ text }));
  await engine.corpora.create("pumps", TINY);
  const { id } = await engine.jobs.import("pumps", documents);
  const job = await engine.jobs.finish(id, { onProgress: () => server.stop("SIGKILL") });
  expect(job).toMatchObject({ state: "DONE", done: 600, failed: 0 });
});

it("says that a server, or its caller, is of another version", async () => {
  const { api: socketPath } = socketsIn(dataDir);
  const server = await serve();
  const body = { query: "{ __typename }" };
  expect((await call("http://localhost/graphql", { socketPath, body })).message).toContain("another version of gistql");
  await server.stop();

  const older = createServer((_, response) => response.writeHead(404).end("{}"));
  await once(older.listen(socketPath), "listening");
  onTestFinished(() => void older.close());
  await expect((await program()).corpora.get("news")).rejects.toMatchObject({
    code: "DATABASE_UNAVAILABLE",
    message: expect.stringContaining("another version of gistql (an older one)"),
  });
});
