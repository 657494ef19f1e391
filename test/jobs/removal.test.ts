// Text that was deleted or replaced must stay gone, whatever was under way at the time.
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { LocalEncoder } from "../../src/encoder/local/local-encoder.ts";
import { GistqlError } from "../../src/lib/errors.ts";
import { stages } from "../../src/lib/observe.ts";
import { openDatabase } from "../../src/store/database.ts";
import { hashSentence, writeVectors } from "../../src/store/vectors.ts";
import { useApi } from "../support/api.ts";
import { pumps } from "../support/examples.ts";
import { eventually, finish, reports, sql, start, startImport, tablesHolding, takeOneTurn } from "../support/jobs.ts";
import { POSTGRES } from "../support/settings.ts";
import { tinyModel } from "../support/tiny-models.ts";

const api = useApi({ allowedModels: [tinyModel("bert")] });
const SECRET = "The lighthouse keeper resigned on Monday.";
const secret = { key: "secret", cluster: "c", text: `${SECRET} The lamp stayed lit.` };
const redacted = { ...secret, text: "Someone resigned on Monday. The lamp stayed lit." };

const traces = () => tablesHolding(api, `lighthous|${hashSentence(SECRET)}`);
const remove = (choice = 'keys: ["secret"]') =>
  api.send(`mutation { documentsDelete(corpus: "news", ${choice}) { deleted } }`);
const clearCache = () => api.data("mutation { cacheClear { deleted } }");
const texts = async () => (await api.corpus("news", "documents { nodes { text } }")).documents.nodes;
const summaries = async () => (await api.corpus("news", "summaries { nodes { text } }")).summaries.nodes;

async function isCached(text) {
  const input = { documents: [{ text }], options: { encoder: "local/bert" }, cache: "NONE" };
  return (await api.summarize(input, "usage { cached }")).usage.cached > 0;
}

/** Has something happen while the secret is in the encoder. */
function whileEncoding(event) {
  const { encode } = LocalEncoder.prototype;
  const happening = vi.fn(event);
  vi.spyOn(LocalEncoder.prototype, "encode").mockImplementation(async function (model, given) {
    if (given.includes(SECRET) && happening.mock.calls.length === 0) await happening();
    return encode.call(this, model, given);
  });
  return happening;
}

beforeEach(async () => {
  vi.restoreAllMocks();
  await api.send('mutation { corpusDelete(name: "news") { deleted } }');
  while (await takeOneTurn(api));
  await api.data('mutation { corpusCreate(name: "news", encoder: "local/bert") { name } }');
});

it("deletes a stored summary when a replacement takes out a sentence that it quotes", async () => {
  await api.add("news", [secret, ...reports(1)]);
  await finish(api, await start(api, 'corpusSummarize(name: "news", options: {method: LEAD, sentences: 1})'));
  await api.add("news", [{ ...secret, text: SECRET }]);
  expect(await summaries()).toEqual([{ text: SECRET }, { text: "Pump 0 failed at dawn." }]);
  await api.add("news", [redacted]);
  expect(await summaries()).toEqual([{ text: "Pump 0 failed at dawn." }]);
  expect(await traces()).toEqual([]);
});

it("deletes a stored summary when a replacement takes out the lead-in of an item that it quotes", async () => {
  const listing = (leadIn) => ({ ...secret, text: `${leadIn}:\n- light the lamp before dusk every day` });
  await api.add("news", [listing("The lighthouse keeper must")]);
  await finish(api, await start(api, 'corpusSummarize(name: "news", options: {sentences: 1})'));
  expect(await summaries()).toEqual([{ text: "The lighthouse keeper must: - light the lamp before dusk every day" }]);
  await api.add("news", [listing("Someone must")]);
  expect(await summaries()).toEqual([]);
  expect(await traces()).toEqual([]);
});

it("stores no summary of the old text when the replacement overtakes the job", async () => {
  await api.add("news", [secret]);
  await clearCache();
  whileEncoding(() => api.add("news", [{ ...secret, text: "It was withdrawn." }]));
  await finish(api, await start(api, 'corpusSummarize(name: "news")'));
  expect(await summaries()).toEqual([{ text: "It was withdrawn." }]);
  expect(await traces()).toEqual([]);
});

it.each([
  'summarize(input: {documentIds: ["ID"]}) { text }',
  'document(id: "ID") { summary { text } }',
  'document(id: "ID") { summary(options: {method: LEAD}) { candidates { nodes { features { semantic } } } } }',
  'document(id: "ID") { cluster { summary { text } } }',
  'document(id: "ID") { sentences { nodes { embedding } } }',
])("keeps no vector of a document that is deleted during %s", async (field) => {
  const { documents } = await api.add("news", [secret]);
  await clearCache();
  const deletion = whileEncoding(remove);
  await api.data(`{ ${field.replace("ID", documents[0].id)} }`);
  expect(deletion).toHaveResolvedWith({ data: { documentsDelete: { deleted: 1 } } });
  expect(await traces()).toEqual([]);
  expect(await isCached(SECRET)).toBe(false);
});

it("keeps no vector of a document that is deleted while it is added, even if the encoder then fails", async () => {
  const { encode } = LocalEncoder.prototype;
  const firstWrite = new Promise((resolve) => {
    const listen = ({ stage }) => stage === "cache_write" && resolve();
    stages.subscribe(listen);
    onTestFinished(() => stages.unsubscribe(listen));
  });
  let deletion;
  vi.spyOn(LocalEncoder.prototype, "encode").mockImplementation(async function (model, given) {
    deletion ??= remove();
    await deletion;
    if (given.includes(SECRET)) return encode.call(this, model, given);
    await firstWrite;
    throw new GistqlError("ENCODER_UNAVAILABLE", "No encoder answers.");
  });
  await api.add("news", [{ ...secret, text: `${SECRET} ${pumps(600)}` }]);
  vi.restoreAllMocks();
  expect(await isCached(SECRET)).toBe(false);
  expect(await traces()).toEqual([]);
});

it("still caches the sentences of stored documents, and a query about them", async () => {
  await api.add("news", [secret]);
  await clearCache();
  const ask = () => api.corpus("news", 'cluster(key: "c") { summary(options: {query: "Who?"}) { usage { encoded } } }');
  expect((await ask()).cluster.summary.usage.encoded).toBe(3);
  await api.restart();
  expect((await ask()).cluster.summary.usage.encoded).toBe(0);
});

it.runIf(POSTGRES)("deletes a vector whose write had not committed when the deletion began", async () => {
  await api.add("news", [secret]);
  await clearCache();
  const other = await openDatabase(api.settings, () => {});
  onTestFinished(() => other.close());
  const row = { hash: hashSentence(SECRET), vector: new Float32Array(3), truncated: false, isStored: true };
  const waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
  let deletion;
  await other.prisma.$transaction(async (tx) => {
    expect(await writeVectors(tx, { fingerprint: "f", name: "f", dimensions: 3 }, [row], 2 ** 30)).toEqual([row.hash]);
    deletion = remove();
    await eventually(async () => expect(await sql(api, waiting)).toHaveLength(1));
  });
  await deletion;
  expect(await traces()).toEqual([]);
});

it.each(['keys: ["secret"]', 'publishedBefore: "2999-01-01T00:00:00Z"'])(
  "deletes a document that only waits in an import, by %s",
  async (choice) => {
    const job = await startImport(api, "news", [secret]);
    expect((await remove('keys: ["secret", "absent"]')).errors[0].extensions.field).toBe("keys[1]");
    expect(await traces()).toEqual(["JobItem"]);
    expect(await remove(choice)).toEqual({ data: { documentsDelete: { deleted: 1 } } });
    expect(await traces()).toEqual([]);
    expect(await finish(api, job)).toMatchObject({ done: 1, failures: [{ key: "secret" }] });
    expect(await texts()).toEqual([]);
  },
);

it("lets no import put back the text that a later write replaced", async () => {
  const job = await startImport(api, "news", [secret]);
  await api.add("news", [redacted]);
  expect(await traces()).toEqual([]);
  expect(await finish(api, job)).toMatchObject({ state: "DONE", done: 1, failed: 0 });
  expect(await texts()).toEqual([{ text: redacted.text }]);
});

it("gives a key to the later of two imports, whichever runs first", async () => {
  const earlier = await startImport(api, "news", [secret]);
  const overtaken = await api.store.queue.take();
  await finish(api, await startImport(api, "news", [redacted]));
  await api.store.queue.putBack(overtaken);
  expect(await finish(api, earlier)).toMatchObject({ state: "DONE", done: 1, failed: 0 });
  expect(await texts()).toEqual([{ text: redacted.text }]);

  await startImport(api, "news", [secret]);
  await finish(api, await startImport(api, "news", [{ ...secret, text: "It was withdrawn." }]));
  expect(await texts()).toEqual([{ text: "It was withdrawn." }]);
});
