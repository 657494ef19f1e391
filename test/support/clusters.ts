import fc from "fast-check";
import { beforeAll } from "vitest";
import { analyze } from "../../src/summarize/analysis/analysis.ts";
import { createEncoder, ENGLISH } from "./models.ts";
import { example } from "./worked-example.ts";

const TEXTS = [
  ...example.documents.flatMap(({ sentences }) => sentences),
  "THE WEATHER WAS CALM!",
  "* * *",
  "Don't pay 1.250,5.",
  '"The pump failed at night.',
  'Nobody could restart it," he said.',
];

const unit = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);

/** Documents of those sentences, with parameters and a budget. */
export const cases = fc.record({
  texts: fc
    .array(fc.array(fc.constantFrom(...TEXTS), { minLength: 1 }), { minLength: 1, maxLength: 3 })
    .filter((texts) => /\w/.test(texts.join())),
  parameters: fc.record({ beta: unit, gamma: unit, lambda: unit }),
  strict: fc.boolean(),
  budget: fc.oneof(
    fc.record({ unit: fc.constant("sentences"), amount: fc.integer({ min: 1, max: 9 }) }),
    fc.record({ unit: fc.constant("words"), amount: fc.integer({ min: 1, max: 120 }) }),
    fc.record({ unit: fc.constant("characters"), amount: fc.integer({ min: 1, max: 600 }) }),
    fc.record({ unit: fc.constant("ratio"), amount: unit.filter((ratio) => ratio > 0) }),
  ),
});

/** Encodes the sentences once, and gives the cluster of a case's texts. */
export function useClusters() {
  const vectors = new Map();
  beforeAll(async () => {
    const encoder = createEncoder();
    for (const [at, { vector }] of (await encoder.encode(ENGLISH, TEXTS)).entries()) vectors.set(TEXTS[at], vector);
    await encoder.close();
  });
  return (texts) =>
    analyze({
      documents: texts.map((sentences) => ({ title: "Ferry sinks", language: "en", sentences })),
      vectors: texts.flat().map((text) => vectors.get(text)),
    });
}
