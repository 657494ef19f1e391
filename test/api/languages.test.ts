import { describe, expect, it } from "vitest";
import { useApi } from "../support/api.ts";
import { asDocuments, floods, readExample } from "../support/examples.ts";
import { finish, PARAMETERS, start } from "../support/jobs.ts";
import { ENGLISH, MULTILINGUAL } from "../support/models.ts";

const api = useApi();
const bridge = (language) => readExample(`${language}/bridge`);
/** Every example tells one story, sentence for sentence. */
const [NOTICE, CLOSURE, COST, BAKER] = [1, 2, 6, 8];
const FIELDS = "text encoder { name } sentences { sentence { index text words document { language } } }";

async function summarize(texts, options) {
  const { sentences, ...summary } = await api.summarize({ documents: asDocuments(...texts), options }, FIELDS);
  const picks = sentences.map(({ sentence }) => sentence);
  return { ...summary, picks, indices: picks.map(({ index }) => index) };
}

// The first may have to download the model.
describe.each([
  ["fr", " ", "coût de la reparation"],
  ["de", " ", "Was kostet die Reparatur?"],
  ["es", " ", "¿Cuánto cuesta reparar el puente?"],
  ["ru", " ", "стоимость ремонта"],
  ["ar", " ", "ما هي تكلفة الإصلاح؟"],
  ["hi", " ", "मरम्मत का खर्च"],
  ["zh", "", "维修费用是多少？"],
  ["ja", "", "修理の費用は？"],
  ["th", " ", "ค่าซ่อมสะพานเท่าไร"],
])("%s", { timeout: 900_000 }, (language, separator, query) => {
  const text = bridge(language);

  it.each(["COVERAGE", "LEXICAL_COVERAGE"])(
    "%s tells the news, and leaves out the notice and the aside",
    async (method) => {
      const summary = await summarize([text], { method, sentences: 3 });
      expect(summary.picks[0]).toMatchObject({ index: CLOSURE, document: { language } });
      expect(summary.indices).not.toContain(NOTICE);
      expect(summary.indices).not.toContain(BAKER);
      expect(summary.text).toBe(summary.picks.map((pick) => pick.text).join(separator));
    },
  );

  it("fills a budget of words", async () => {
    const { picks } = await summarize([text], { words: 40 });
    expect(picks.length).toBeGreaterThan(1);
    expect(picks.reduce((total, { words }) => total + words, 0)).toBeLessThanOrEqual(40);
  });

  it("answers a query by its words, and an English one by its meaning", async () => {
    expect((await summarize([text], { method: "LEXICAL_COVERAGE", sentences: 1, query })).indices).toEqual([COST]);
    expect((await summarize([text], { sentences: 1, query: "How much will the repairs cost?" })).indices).toEqual([
      COST,
    ]);
  });
});

it("says nothing twice in a cluster that tells one story in five languages", async () => {
  const summary = await summarize(["fr", "ru", "zh", "ar", "th"].map(bridge), { sentences: 3 });
  expect(summary.encoder.name).toBe(MULTILINGUAL);
  expect(summary.indices).toContain(CLOSURE);
  expect(new Set(summary.indices).size).toBe(3);
});

it("reads the Russian part of a mostly English document", async () => {
  const text = [...floods.slice(0, 2), bridge("ru")].join("\n");
  const summary = await summarize([text], { sentences: 1, query: "free buns from a baker" });
  expect(summary.encoder.name).toBe(MULTILINGUAL);
  expect(summary.picks).toMatchObject([{ text: expect.stringContaining("пекарь"), document: { language: "en" } }]);
});

describe("an encoder that cannot read the language", () => {
  const storm = readExample("vi/bao-1");
  const OUTCOME = `text method encoder { name } notes { code message } usage { encoded }
    sentences { features { semantic centrality } }`;
  const inEnglish = (texts, options, fields = OUTCOME) =>
    api.summarize({ documents: asDocuments(...texts), options: { encoder: ENGLISH, ...options } }, fields);
  const byWords = (cause) => ({
    method: "LEXICAL_COVERAGE",
    encoder: null,
    usage: { encoded: 0 },
    notes: expect.arrayContaining([{ code: "UNSUPPORTED_LANGUAGE", message: expect.stringContaining(cause) }]),
  });

  it.each([
    [[storm], "the document, which seems to be in Vietnamese"],
    [[...floods, bridge("zh")], "document 4, which seems to be in Chinese"],
    [[[...floods.slice(0, 2), bridge("ru")].join("\n")], "Russian"],
  ])("goes by words, and has no features by meaning (%#)", async (texts, cause) => {
    const summary = await inEnglish(texts);
    expect(summary).toMatchObject(byWords(cause));
    expect(summary.text).toBe((await inEnglish(texts, { method: "LEXICAL_COVERAGE" })).text);
    expect(summary.sentences[0].features).toEqual({ semantic: null, centrality: null });
  });

  it("goes by words for a query, and keeps the features of the documents", async () => {
    const summary = await inEnglish(floods, { query: "Bao nhiêu ngôi nhà bị ngập?" });
    expect(summary).toMatchObject(byWords("the query, which seems to be in Vietnamese"));
    expect(summary.sentences[0].features.semantic).toBeGreaterThan(0);
  });

  it.each([
    [{ method: "HYBRID_MMR" }, "text", "options.method"],
    [{}, "rationale(baseline: BERTSUM) { text }", "baseline"],
  ])("refuses a method that has no form by words (%j, %s)", async (options, fields, field) => {
    const input = { documents: asDocuments(storm), options: { encoder: ENGLISH, ...options } };
    const { errors } = await api.send(`query ($input: SummarizeInput!) { summarize(input: $input) { ${fields} } }`, {
      input,
    });
    expect(errors).toMatchObject([
      { message: expect.stringContaining("Vietnamese"), extensions: { code: "BAD_USER_INPUT", field } },
    ]);
  });

  it.each([
    "Password reset.",
    "What did Nguyễn Phú Trọng say?",
    "Gérard Depardieu films",
    "Proud Indian (Hindi: एक भारतीय होने पर गर्व) is a 2004 action film written and directed by Puneet Sira.",
  ])("takes %j for English, as a document and as a query", async (text) => {
    expect(await inEnglish([...floods, text], { query: text })).toMatchObject({ method: "COVERAGE", notes: [] });
  });

  it("leaves such a cluster out of a corpus's parameters, and summarizes it by words in a job", async () => {
    await api.createEnglish("english");
    await api.add("english", [{ text: floods[0], cluster: "flood" }]);
    const before = await api.corpus("english", PARAMETERS);
    await api.add("english", [{ text: storm, cluster: "storm" }]);
    expect(await api.corpus("english", `pendingClusters ${PARAMETERS}`)).toEqual({ ...before, pendingClusters: 0 });

    await finish(api, await start(api, 'corpusSummarize(name: "english")'));
    expect((await api.corpus("english", "summaries { nodes { method notes { code } } }")).summaries.nodes).toEqual([
      { method: "COVERAGE", notes: [] },
      { method: "LEXICAL_COVERAGE", notes: [{ code: "UNSUPPORTED_LANGUAGE" }] },
    ]);
    const job = await start(api, 'corpusSummarize(name: "english", options: { method: BERTSUM })');
    expect((await finish(api, job)).failures).toEqual([
      { key: "storm", message: expect.stringContaining("Vietnamese") },
    ]);
  });
});
