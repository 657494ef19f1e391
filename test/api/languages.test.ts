import { describe, expect, it } from "vitest";
import { useApi } from "../support/api.ts";
import { asDocuments, floods, readExample } from "../support/examples.ts";
import { MULTILINGUAL } from "../support/models.ts";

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
