// Each piece of work here would succeed if it were left to run, so a refusal shows that it was stopped.
import { setTimeout } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { LocalEncoder } from "../../src/encoder/local/local-encoder.ts";
import { RemoteEncoder } from "../../src/encoder/remote/client.ts";
import { callerUntil } from "../../src/engine/caller.ts";
import { runTurn } from "../../src/engine/jobs/worker.ts";
import { TaskRunner } from "../../src/engine/threads/task-runner.ts";
import { createEngine } from "../../src/library/index.ts";
import { useApi } from "../support/api.ts";
import { serviceOver } from "../support/encoder-service.ts";
import { asDocuments, floods, pumps } from "../support/examples.ts";
import { temporaryFolder } from "../support/folders.ts";
import { eventually, readJob, start, takeOneTurn } from "../support/jobs.ts";
import { createEncoder, ENGLISH } from "../support/models.ts";

const api = useApi();
const SHORT = [{ text: "Rain fell. It stopped." }];
const longTexts = (count) => Array.from({ length: count }, (_, at) => `${at} ${"the river rose ".repeat(80)}`);

/** Starts the work, and leaves while it runs. */
async function leave(work) {
  const leaving = new AbortController();
  const outcome = work(leaving.signal).then(
    () => "finished",
    (reason) => reason,
  );
  await setTimeout(20);
  leaving.abort("left");
  return outcome;
}

function spyOnEncoder() {
  const encode = vi.spyOn(LocalEncoder.prototype, "encode");
  onTestFinished(() => encode.mockRestore());
  return encode;
}

it("stops the tasks that hold every thread, and then runs those that waited", async () => {
  const tasks = new TaskRunner();
  onTestFinished(() => tasks.close());
  await tasks.split(SHORT, true);
  const book = [{ text: "Rain fell. ".repeat(500_000) }];
  const abandoned = Array.from({ length: 4 }, () => leave((left) => tasks.split(book, true, left)));
  const waiting = tasks.split(SHORT, true);
  expect(await Promise.all(abandoned)).toEqual(["left", "left", "left", "left"]);
  expect((await waiting)[0].spans).toHaveLength(2);
});

it("stops reading a file, and reads the next", async () => {
  const tasks = new TaskRunner();
  onTestFinished(() => tasks.close());
  const read = (text, left) => tasks.files.read({ format: "MARKDOWN", text }, "file", left);
  expect(await leave((left) => read("Rain *fell*.\n\n".repeat(100_000), left))).toBe("left");
  expect((await read("Rain *fell*.")).text).toBe("Rain fell.");
});

it.each(["local", "remote"])("stops a %s encoder within one call, and encodes the next", async (kind) => {
  const local = createEncoder();
  onTestFinished(() => local.close());
  const service = kind === "remote" && (await serviceOver(local));
  const encoder = service
    ? await RemoteEncoder.open({ urls: [service.url], known: [], onModels() {}, onNotice() {} })
    : local;
  onTestFinished(() => encoder.close());
  const [before] = await encoder.encode(ENGLISH, ["Rain fell."]);
  expect(await leave((left) => encoder.encode(ENGLISH, longTexts(128), left))).toBe("left");
  expect(await encoder.encode(ENGLISH, ["Rain fell."])).toEqual([before]);
});

it("encodes for a caller what it shared with one who left", async () => {
  const encode = spyOnEncoder();
  const input = { documents: asDocuments(pumps(300)), cache: "NONE" };
  const leaving = new AbortController();
  let staying;
  // The second caller comes while the first one's texts are with the encoder.
  encode.mockImplementationOnce(async (_model, _texts, left) => {
    staying = api.engine.summarize(input);
    await setTimeout(300);
    leaving.abort("left");
    left.throwIfAborted();
  });
  await expect(api.engine.summarize(input, callerUntil(leaving.signal))).rejects.toBe("left");
  expect((await staying).usage.encoded).toBe(300);
});

it("stores nothing for a caller who leaves while its documents are split", async () => {
  const documents = [{ text: "Rain fell. ".repeat(500_000) }];
  expect(await leave((left) => api.store.addDocuments("left", documents, callerUntil(left)))).toBe("left");
  await expect(api.store.find.corpus("left")).rejects.toMatchObject({ code: "NOT_FOUND" });
});

it.each([
  ["is cancelled", "CANCELLED"],
  ["loses its worker", "RUNNING"],
])("stops the turn of a job that %s", async (_, state) => {
  await api.createEnglish("news");
  await api.add("news", asDocuments(floods[0]));
  await api.store.clearCache();
  const job = await start(api, 'corpusSummarize(name: "news")');
  // An encoder that would never end by itself.
  const encode = spyOnEncoder().mockImplementation(async (_model, _texts, left) => {
    await eventually(() => expect(left.aborted).toBe(true));
    throw left.reason;
  });
  const stopping = new AbortController();
  const turn = runTurn(api.store, await api.store.queue.take(), stopping.signal);
  await eventually(() => expect(encode).toHaveBeenCalled());
  if (state === "CANCELLED") await api.store.cancelJob(job.id);
  else stopping.abort();
  await turn;
  expect(encode.mock.calls[0][2].aborted).toBe(true);
  expect(await readJob(api, job)).toMatchObject({ state, done: 0, failed: 0 });
  await api.store.cancelJob(job.id);
  while (await takeOneTurn(api));
});

it("takes a signal in the library", async () => {
  const engine = await createEngine({ dataDir: temporaryFolder(), databaseUrl: null });
  onTestFinished(() => engine.close());
  const summarize = (text, signal) =>
    engine.summarize({ documents: [{ text }], options: { method: "LEXICAL_COVERAGE" } }, { signal });
  expect(await leave((signal) => summarize(pumps(40_000), signal))).toBe("left");
  await expect(summarize("Rain fell.", AbortSignal.abort("gone"))).rejects.toBe("gone");
  expect((await summarize("Rain fell.", new AbortController().signal)).text).toBe("Rain fell.");
});
