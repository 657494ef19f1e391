import { afterAll, beforeAll, expect, it } from "vitest";
import { startServer } from "../../src/api/server.ts";
import { createEngine as createInnerEngine } from "../../src/engine/index.ts";
import { createEngine } from "../../src/library/index.ts";
import { clientOf } from "../support/api.ts";
import { shareGraphsWith } from "../support/commands.ts";
import { floods } from "../support/examples.ts";
import { reports } from "../support/jobs.ts";
import { freshSettings } from "../support/settings.ts";

const SENTENCE = "index text start(unit: UTF8) end(unit: UTF8) words page section";
const PARTS = "score contributions { feature value weight contribution }";
const FIELDS = `text method encoder { name } notes { code message }
  parameters { beta gamma lambda source clusters statistics { leadRatio firstThirdShare poolSimilarity } }
  rationale(baseline: BERTSUM, language: "vi") { text coverage baselineCoverage baseline { text }
    onlyInSummary { text weight } onlyInBaseline { text weight } }
  rankedSets(first: 100) { ${PARTS} sentences { ${SENTENCE} } }
  candidates { nodes { documentIndex picked sentence { ${SENTENCE} } ${PARTS}
    features { semantic position centrality lexical support title query }
    standing { round gain redundancy appeal flaws value }
    reason { code text(language: "vi") margin causes { feature lead decisive } keyPhrases { text weight }
      backing { similarity sentence { ${SENTENCE} } } rival { ${SENTENCE} } } } }`;

let settings;
let engine;
beforeAll(async () => {
  settings = await freshSettings();
  shareGraphsWith(settings.dataDir);
  engine = await createEngine({ dataDir: settings.dataDir, databaseUrl: settings.databaseUrl ?? null });
});
afterAll(() => engine.close());

async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

it("gives the API's answers, once a server has let go of the database", async () => {
  const documents = floods.map((text) => ({ text: `🌧️ ${text}` }));
  const inputs = [{ query: "How many homes?" }, { method: "HYBRID_RANK" }, { method: "LEAD", words: 2 }].map(
    (options) => ({ documents, options }),
  );
  const served = await createInnerEngine(settings);
  const server = await startServer(served, { host: "127.0.0.1", port: 0, apiKeys: [] });
  const expected = await Promise.all(inputs.map((input) => clientOf(() => server.url).summarize(input, FIELDS)));
  await expect(engine.corpora.get("news")).rejects.toMatchObject({ code: "NOT_FOUND" });
  await server.stop();
  await served.close();

  const details = {
    candidates: true,
    reasons: true,
    features: true,
    rankedSets: true,
    rationale: { baseline: "BERTSUM" },
  };
  for (const [at, { encoder, candidates, ...rest }] of expected.entries()) {
    expect(await engine.summarize(inputs[at], { ...details, language: "vi", offsets: "UTF8" })).toMatchObject({
      ...rest,
      encoder: encoder?.name ?? null,
      candidates: candidates.nodes.map(({ sentence, ...scored }) => ({ ...sentence, ...scored })),
    });
  }
});

it("keeps documents, and finds them by key, cluster and time", async () => {
  await engine.corpora.create("news", { encoder: "all-MiniLM-L6-v2" });
  const added = await engine.documents.add(
    "news",
    floods.map((text, at) => ({
      text,
      key: `f${at}`,
      cluster: at < 2 ? "flood" : "later",
      publishedAt: `2026-03-0${at + 1}`,
    })),
  );
  expect(added[0]).toStrictEqual({
    id: expect.any(String),
    corpus: "news",
    cluster: "flood",
    key: "f0",
    title: null,
    url: null,
    metadata: null,
    structure: null,
    language: "en",
    publishedAt: new Date("2026-03-01"),
    text: floods[0],
  });
  expect(await engine.documents.get({ corpus: "news", key: "f1" })).toEqual(added[1]);
  expect(await all(engine.documents.list("news", { cluster: "flood" }))).toEqual(added.slice(0, 2));
  expect(await all(engine.clusters.list("news", { updatedSince: "2020-01-01" }))).toHaveLength(2);
  expect(await all(engine.clusters.list("news", { updatedSince: "9000-01-01" }))).toEqual([]);
  const [first] = await engine.documents.sentences({ id: added[0].id }, { embedding: true });
  expect(first.text).toMatch(/^The River Alder/);
  expect(first.embedding).toHaveLength(384);

  const summary = await engine.clusters.summarize({ corpus: "news", key: "flood" }, { documents: true });
  expect(summary).toMatchObject({ parameters: { source: "CORPUS" }, documents: [{ key: "f0" }, { key: "f1" }] });
  expect((await engine.summarize({ documentIds: [added[0].id, added[1].id] })).text).toBe(summary.text);

  expect(await engine.documents.delete("news", { publishedBefore: "2026-03-02" })).toBe(1);
  expect(await all(engine.corpora.list())).toMatchObject([{ name: "news", documentCount: 2, clusterCount: 2 }]);
  expect(await engine.corpora.delete("news")).toBe(2);
  await expect(engine.corpora.get("news")).rejects.toMatchObject({ code: "NOT_FOUND" });
});

it("runs jobs to their end, and lists more than a page", async () => {
  await engine.corpora.create("pumps", { encoder: "all-MiniLM-L6-v2" });
  const copies = Array.from({ length: 201 }, (_, at) => ({ ...reports(1)[0], key: `copy ${at}`, cluster: "pump" }));
  const queued = await engine.jobs.import("pumps", [...copies, { key: "blank", text: " " }]);
  await expect(engine.jobs.finish(queued.id, { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
  const states = [];
  const job = await engine.jobs.finish(queued.id, { onProgress: ({ state }) => states.push(state) });
  expect(job).toMatchObject({ corpus: "pumps", state: "DONE", done: 202, failures: [{ key: "blank" }] });
  expect(states.at(-1)).toBe("DONE");
  expect(await all(engine.documents.list("pumps"))).toHaveLength(201);

  await engine.jobs.finish((await engine.jobs.summarize("pumps", { method: "LEAD", sentences: 1 })).id);
  expect(await all(engine.corpora.summaries("pumps"))).toMatchObject([
    {
      key: "pump",
      text: "Pump 0 failed at dawn.",
      sentences: [{ document: { key: "copy 0" }, sentence: { end: 22 } }],
    },
  ]);
  await engine.jobs.cancel((await engine.jobs.summarize("pumps")).id);
  expect((await engine.jobs.list("pumps")).map(({ state }) => state)).toEqual(["CANCELLED", "DONE", "DONE"]);
});

it("ends its workers when it closes", async () => {
  const working = engine.jobs.work();
  await engine.encoders();
  await engine.close();
  await expect(working).resolves.toBeUndefined();
});
