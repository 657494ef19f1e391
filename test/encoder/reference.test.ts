import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { readManifests } from "../../src/encoder/manifests.ts";
import { prepareModel } from "../../src/encoder/prepare-model.ts";
import { loadTokenizer } from "../../src/encoder/tokenize.ts";
import { dot } from "../../src/summarize/math.ts";
import { BERT, createEncoder, ENGLISH, MULTILINGUAL, modelSettings } from "../support/models.ts";

// Token ids and vectors from sentence-transformers.
const references = readFileSync("test/fixtures/vectors.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

describe.each([ENGLISH, MULTILINGUAL, BERT])("%s", { timeout: 900_000 }, (model) => {
  const rows = references.filter((row) => row.model === model);
  const texts = rows.map(({ text }) => text);

  it("gives the same token ids", async () => {
    const manifest = readManifests().find(({ repository }) => repository === model);
    const tokenize = loadTokenizer(await prepareModel(manifest, modelSettings()), manifest.tokenLimit);
    expect(rows).toHaveLength(9);
    expect(texts.map((text) => tokenize(text).ids)).toEqual(rows.map(({ ids }) => ids));
  });

  it.each([
    ["fp32", 0.9999],
    ["int8", 0.96],
  ])("in %s has a cosine of at least %d", async (precision, least) => {
    const encoder = createEncoder(precision);
    onTestFinished(() => encoder.close());
    const cosines = (await encoder.encode(model, texts)).map(({ vector }, at) => dot(vector, rows[at].vector));
    expect(Math.min(...cosines)).toBeGreaterThanOrEqual(least);
    expect(Math.max(...cosines)).toBeLessThan(1.0001);
  });
});
