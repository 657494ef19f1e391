import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { roundWeights } from "../../src/encoder/graph/linear.ts";
import { dot, mean } from "../../src/lib/math.ts";
import { splitSentences } from "../../src/text/sentences/split.ts";
import { readExample } from "../support/examples.ts";
import { createEncoder, ENGLISH } from "../support/models.ts";

const rows = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 1, maxLength: 12 });

it("rounds each weight to its nearest level, and lets no pair saturate 16 bits", () => {
  fc.assert(
    fc.property(rows, (row) => {
      const { levels, scales } = roundWeights(Float32Array.from(row), row.length);
      for (const [at, weight] of row.entries()) {
        expect(Math.abs(levels[at] - weight / scales[0])).toBeLessThanOrEqual(0.5);
        if (at % 2 === 1) expect(255 * Math.abs(levels[at - 1] + levels[at])).toBeLessThan(2 ** 15);
      }
    }),
  );
});

it("keeps a mean cosine of 0.998 between int8 and fp32", async () => {
  const text = readExample("en/bus-report");
  const texts = splitSentences(text, "en").map(({ start, end }) => text.slice(start, end));
  const encoders = [createEncoder("int8"), createEncoder("fp32")];
  onTestFinished(() => Promise.all(encoders.map((encoder) => encoder.close())));
  const [rounded, exact] = await Promise.all(encoders.map((encoder) => encoder.encode(ENGLISH, texts)));
  expect(mean(rounded.map(({ vector }, at) => dot(vector, exact[at].vector)))).toBeGreaterThan(0.998);
});
