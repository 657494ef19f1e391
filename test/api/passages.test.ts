import { execFileSync } from "node:child_process";
import { countTokens } from "gpt-tokenizer/encoding/cl100k_base";
import { expect, it } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { useApi } from "../support/api.ts";
import { MAIN } from "../support/commands.ts";
import { asDocuments, floods } from "../support/examples.ts";
import { temporaryFolder } from "../support/folders.ts";
import { finish, start } from "../support/jobs.ts";

const api = useApi();
const engine = await createEngine({ dataDir: temporaryFolder(), databaseUrl: null });

const documents = [
  { key: "bus", text: "The library will open on three evenings a week." },
  {
    key: "rules",
    text: "The river may rise tonight.\n\nIn a flood, never:\n- Cover the vents.\n- Drive through water.",
  },
  { key: "news", text: "OSLO (AP) — The river flooded the town on Monday. Schools will reopen on Friday." },
];
const pin = [
  { documentIndex: 1, index: 3 },
  { documentIndex: 2, index: 0 },
  { documentIndex: 2, index: 1 },
];

it("gives what is left of each document that has a pick, as the summary words it", async () => {
  const options = { method: "LEXICAL_COVERAGE", sentences: 3, pin, order: "SOURCE" };
  const fields = "passages { document { key } text relevance sentences { index } }";
  const expected = [
    {
      document: { key: "rules" },
      text: "In a flood, never: - Drive through water.",
      sentences: [{ index: 1 }, { index: 3 }],
      relevance: null,
    },
    {
      document: { key: "news" },
      text: "The river flooded the town on Monday. Schools will reopen on Friday.",
      sentences: [{ index: 0 }, { index: 1 }],
      relevance: null,
    },
  ];
  expect((await api.summarize({ documents, options }, fields)).passages).toEqual(expected);
  expect((await engine.summarize({ documents, options })).passages).toMatchObject(expected);
});

it("keeps a passage in source order, and rates it by its best pick", async () => {
  const options = { method: "LEXICAL_COVERAGE", query: "When will the trains run?", sentences: 5, order: "PICKED" };
  const fields = `passages { relevance sentences { index } document { text } }
    sentences { documentIndex features { query } sentence { index } }`;
  const { passages, sentences } = await api.summarize({ documents: asDocuments(...floods), options }, fields);
  const quoted = [...new Set(sentences.map(({ documentIndex }) => documentIndex))];
  expect(passages).toEqual(
    quoted.map((at) => {
      const own = sentences.filter(({ documentIndex }) => documentIndex === at);
      return {
        document: { text: floods[at] },
        relevance: Math.max(...own.map(({ features }) => features.query)),
        sentences: own.map(({ sentence }) => sentence).sort((a, b) => a.index - b.index),
      };
    }),
  );
});

it("stores a job's summaries within a count of tokens", async () => {
  await api.createEnglish("news");
  await api.add("news", [{ text: floods[0] }]);
  await finish(api, await start(api, 'corpusSummarize(name: "news", options: {tokens: 60, tokenizer: CL100K})'));
  const [{ text }] = (await api.corpus("news", "summaries { nodes { text } }")).summaries.nodes;
  expect(countTokens(text)).toBeGreaterThan(40);
  expect(countTokens(text)).toBeLessThanOrEqual(60);
});

it("gives the same summary within a count of tokens in the API, the library and the command", async () => {
  const options = { method: "LEXICAL_COVERAGE", tokens: 60, tokenizer: "CL100K" };
  const input = { documents: asDocuments(floods[0]), options };
  const { text } = await api.summarize(input);
  expect(countTokens(text)).toBeGreaterThan(40);
  expect(countTokens(text)).toBeLessThanOrEqual(60);
  expect((await engine.summarize(input)).text).toBe(text);
  const flags = "summarize --method lexical-coverage --tokens 60 --tokenizer cl100k".split(" ");
  const env = { ...process.env, GISTQL_DATA_DIR: temporaryFolder() };
  expect(execFileSync(process.execPath, [MAIN, ...flags], { input: floods[0], env, encoding: "utf8" })).toBe(
    `${text}\n`,
  );
  await expect(engine.summarize({ ...input, options: { tokens: 60, words: 9 } })).rejects.toThrow("give one budget");
});
