import { expect, it } from "vitest";
import { useApi } from "../support/api.ts";
import { exampleDocuments as documents, example } from "../support/worked-example.ts";

const api = useApi();
const sentences = example.documents.flatMap((document) => document.sentences);

it("BERTSUM takes the sentences nearest the centre", async () => {
  const summary = await api.summarize(
    { documents, options: { method: "BERTSUM", sentences: 1 } },
    "text sentences { score }",
  );
  const highest = Math.max(...example.semantic);
  expect(summary.text).toBe(sentences[example.semantic.indexOf(highest)]);
  expect(summary.sentences[0].score).toBeCloseTo(highest, 1);
});

it.each([
  ["PACSUM", ["later", "earlier"], "later sentences take up", "các câu sau nhắc lại"],
  ["LEXRANK", ["pageRank"], "many other sentences", "nhiều câu khác"],
  ["TEXTRANK", ["pageRank"], "many other sentences", "nhiều câu khác"],
  ["LEAD_EACH", ["opening"], "top of its document", "gần đầu văn bản"],
  ["RANDOM", ["draw"], "random draw", "bốc thăm"],
])("%s explains its pick in both languages, with no encoder", async (method, features, english, vietnamese) => {
  const fields = `encoder { name } sentences { contributions { feature } reason { en: text vi: text(language: "vi") } }`;
  expect(await api.summarize({ documents, options: { method, sentences: 1 } }, fields)).toEqual({
    encoder: null,
    sentences: [
      {
        contributions: features.map((feature) => ({ feature })),
        reason: { en: expect.stringContaining(english), vi: expect.stringContaining(vietnamese) },
      },
    ],
  });
});

it("passes the seed to RANDOM, and refuses one for any other method", async () => {
  const draw = async (seed) => (await api.summarize({ documents, options: { method: "RANDOM", seed } })).text;
  expect(await draw(null)).toBe(await draw(0));
  expect(await draw(7)).not.toBe(await draw(0));
  const { errors } = await api.send(
    `{ summarize(input: { documents: [{ text: "Hello." }], options: { seed: 0 } }) { text } }`,
  );
  expect(errors).toMatchObject([
    { message: "options.seed: COVERAGE does not use a seed", extensions: { code: "BAD_USER_INPUT" } },
  ]);
});
