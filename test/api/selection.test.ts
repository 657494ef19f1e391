import { describe, expect, it } from "vitest";
import { PROFILES } from "../../src/summarize/coverage/config.ts";
import { METHOD_NAMES } from "../../src/summarize/methods.ts";
import { useApi } from "../support/api.ts";
import { asDocuments, floods, pumps, readExample } from "../support/examples.ts";
import { example } from "../support/worked-example.ts";
import { wrap } from "../support/wrap.ts";

const api = useApi();
const FIELDS = "text notes { code } sentences { documentIndex score sentence { text } } usage { encoded }";
const summarize = (text, options) => api.summarize({ documents: asDocuments(...[text].flat()), options }, FIELDS);
const textsOf = ({ sentences }) => sentences.map(({ sentence }) => sentence.text);
const notesOf = ({ notes }) => notes.map(({ code }) => code);
const ferry = example.documents[0].sentences.slice(1, 6);

it("says a shared sentence once, and names each pick's document", async () => {
  const texts = ["The ferry sank at dawn. All 12 crew survived.", "The ferry sank at dawn. A pump had failed."];
  const summary = await summarize(texts, { sentences: 2 });
  expect(summary.sentences).toHaveLength(2);
  expect(summary.text.match(/sank/g)).toHaveLength(1);
  for (const { documentIndex, sentence } of summary.sentences) expect(texts[documentIndex]).toContain(sentence.text);
});

it.each([
  [1, 1, []],
  [3, 3, []],
  [9, 4, ["SHORT_OF_BUDGET"]],
])("gives %i asked of four sentences as %i", async (sentences, count, notes) => {
  const summary = await summarize(ferry.slice(0, 4).join(" "), { sentences });
  expect([summary.sentences.length, notesOf(summary)]).toEqual([count, notes]);
});

it("gives everything for a ratio of 1", async () => {
  expect(await summarize("Sales rose. Costs fell.", { ratio: 1 })).toMatchObject({
    text: "Sales rose. Costs fell.",
    notes: [],
  });
});

it.each([{ ratio: 0.001 }, { words: 2 }, { characters: 5 }])(
  "gives the best sentence, with a note, for %j",
  async (budget) => {
    const summary = await summarize(floods[0], budget);
    expect([summary.text, notesOf(summary)]).toEqual([
      (await summarize(floods[0], { sentences: 1 })).text,
      ["OVER_BUDGET"],
    ]);
    expect(await summarize(floods[0], { ...budget, strict: true })).toMatchObject({
      text: "",
      notes: [{ code: "NOTHING_FITS" }],
    });
  },
);

it("passes over a boilerplate opener", async () => {
  expect(floods[2]).toMatch(/^Subscribe/);
  expect((await summarize(floods[2])).text).not.toContain("Subscribe");
});

describe.each(METHOD_NAMES)("%s", (method) => {
  it.each([
    ["one sentence repeated", "The ferry sank at dawn. ".repeat(20), 1],
    ["one sentence alone", "The ferry sank at dawn.", 1],
    ["only fragments", "Home\nNews\nSport\nWeather\nHome", 3],
    ["many copies of one, and two others", `${"The ferry sank at dawn. ".repeat(40)}${ferry[3]} ${ferry[4]}`, 3],
  ])("has finite scores and no repeat for %s", async (_, text, count) => {
    const summary = await summarize(text, { method, sentences: 3 });
    expect([summary.sentences.length, new Set(textsOf(summary)).size]).toEqual([count, count]);
    expect(summary.sentences.every(({ score }) => Number.isFinite(score))).toBe(true);
  });

  it.each(["", "?! ... --", "\\u001b[0m"])("refuses %j", async (text) => {
    const { errors } = await api.send(
      `{ summarize(input: {documents: [{text: "${text}"}], options: {method: ${method}}}) { text } }`,
    );
    expect(errors[0].extensions).toEqual({ code: "BAD_USER_INPUT", field: "documents[0].text" });
  });
});

it("ignores order in HYBRID_MMR when β is 0", async () => {
  const options = { method: "HYBRID_MMR", parameters: { beta: 0 }, order: "PICKED" };
  expect((await summarize(ferry.toReversed().join(" "), options)).text).toBe(
    (await summarize(ferry.join(" "), options)).text,
  );
});

it("keeps two aliases apart", async () => {
  const field = (text) => `summarize(input: {documents: [{text: "${text}"}]}) { text }`;
  expect(await api.data(`{ a: ${field(ferry[0])} b: ${field(ferry[1])} }`)).toEqual({
    a: { text: ferry[0] },
    b: { text: ferry[1] },
  });
});

it("picks the same from hard-wrapped text", async () => {
  const { text } = await summarize(floods);
  for (const lineEnd of ["\n", "\r\n"]) {
    expect(await summarize(floods.map((flood) => wrap(flood, 72, lineEnd)))).toMatchObject({
      text,
      usage: { encoded: 0 },
    });
  }
});

it("picks the same from Vietnamese in NFC and NFD, with the same cache keys", { timeout: 900_000 }, async () => {
  const composed = readExample("vi/bao-1");
  const fields = "text encoder { name } usage { encoded } sentences { sentence { text start end } }";
  const { text, encoder } = await api.summarize({ documents: asDocuments(composed) }, fields);
  const decomposed = await api.summarize({ documents: asDocuments(composed.normalize("NFD")) }, fields);
  expect(encoder.name).toContain("multilingual");
  expect(text).toMatch(/^Bão số 7/);
  expect(decomposed).toMatchObject({ text, usage: { encoded: 0 } });
  for (const { sentence } of decomposed.sentences)
    expect(composed.normalize("NFD").slice(sentence.start, sentence.end)).toBe(sentence.text);
});

it("finds whole sentences of several words in Japanese", async () => {
  const documents = asDocuments("東京では朝から強い雨が降っています。大阪は一日中晴れる見込みです。");
  const fields = "sentences { sentence { words } standing { flaws } }";
  const { sentences } = await api.summarize({ documents, options: { method: "LEXICAL_COVERAGE" } }, fields);
  expect(sentences.map(({ sentence }) => sentence.words >= 5)).toEqual([true, true]);
  expect(sentences.map(({ standing }) => standing.flaws)).toEqual([[], []]);
});

describe("5,000 alike lines", { timeout: 300_000 }, () => {
  const query = "query ($input: SummarizeInput!) { summarize(input: $input) { text } }";
  const budgets = [{ sentences: 3 }, { words: 250 }, { characters: 1000 }, { ratio: 0.2 }];

  it.each(METHOD_NAMES)("%s answers or names its limit, while /health answers", async (method) => {
    for (const budget of budgets) {
      const reply = api.send(query, { input: { documents: asDocuments(pumps(5000)), options: { method, ...budget } } });
      expect((await fetch(new URL("/health", api.server.url))).status).toBe(200);
      const { data, errors } = await reply;
      if (budget.ratio && ["HYBRID_RANK", "MATCHSUM"].includes(method)) {
        expect(errors[0]).toMatchObject({
          message: expect.stringContaining("pool of 500"),
          extensions: { code: "LIMIT_EXCEEDED" },
        });
      } else expect(data.summarize.text).toMatch(/^Pump \d+ was inspected/);
    }
  });
});

it("does not take every sentence for a repeat under an encoder to which all are alike", async () => {
  const fields = "sentences { sentence { words } standing { gain appeal redundancy value } }";
  const options = { encoder: "bert-base-uncased", order: "PICKED" };
  const [, { sentence, standing }] = (await api.summarize({ documents: asDocuments(...floods), options }, fields))
    .sentences;
  const novelty =
    (standing.value * (sentence.words + 2) ** PROFILES.GENERAL.value.lengthInCount) / (standing.gain * standing.appeal);
  expect(standing.redundancy).toBeGreaterThan(0.7);
  expect(novelty).toBeGreaterThan(0.7);
}, 900_000);
