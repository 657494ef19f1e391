import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { prepareModel } from "../../src/encoder/graph/prepare.ts";
import { loadTokenizer } from "../../src/encoder/local/tokenizer.ts";
import { readManifests } from "../../src/encoder/model/manifests.ts";
import { dot } from "../../src/lib/math.ts";
import { BERT, createEncoder, ENGLISH, MULTILINGUAL, modelSettings } from "../support/models.ts";
import { openAllowing } from "../support/tiny-models.ts";

// Token ids and vectors from sentence-transformers.
const references = ["vectors", "roberta-vectors"]
  .flatMap((name) => readFileSync(`test/fixtures/${name}.jsonl`, "utf8").trim().split("\n"))
  .map((line) => JSON.parse(line));

describe.each([ENGLISH, MULTILINGUAL, BERT])("%s", { timeout: 900_000 }, (model) => {
  const rows = references.filter((row) => row.model === model);
  const texts = rows.map(({ text }) => text);

  it("gives the same token ids", async () => {
    const manifest = readManifests().find(({ repository }) => repository === model);
    const tokenize = loadTokenizer(await prepareModel(manifest, modelSettings()), manifest);
    expect(rows).toHaveLength(9);
    expect(texts.map((text) => tokenize(text).ids)).toEqual(rows.map(({ ids }) => ids));
  });

  it.each([
    ["fp32", 0.9999],
    ["int8", 0.99],
  ])("in %s has a cosine of at least %d", async (precision, least) => {
    const encoder = createEncoder(precision);
    onTestFinished(() => encoder.close());
    await expectCosines(encoder, model, least);
  });
});

it("has a cosine of at least 0.999 in the fp16 graph, on the CPU", async () => {
  const encoder = createEncoder("fp16");
  onTestFinished(() => encoder.close());
  await expectCosines(encoder, ENGLISH, 0.999);
});

// It downloads 500 MB.
it.runIf(process.env.TEST_LARGE_MODELS)("runs roberta-base once it is allowed", { timeout: 900_000 }, async () => {
  const model = "FacebookAI/roberta-base";
  const { encoder } = await openAllowing([model], { HF_HOME: process.env.HF_HOME, HF_HUB_OFFLINE: "" });
  await expectCosines(encoder, model, 0.9999);
});

async function expectCosines(encoder, model, least) {
  const rows = references.filter((row) => row.model === model);
  const embeddings = await encoder.encode(
    model,
    rows.map(({ text }) => text),
  );
  const cosines = embeddings.map(({ vector }, at) => dot(vector, rows[at].vector));
  expect(cosines).toHaveLength(9);
  expect(Math.min(...cosines)).toBeGreaterThanOrEqual(least);
  expect(Math.max(...cosines)).toBeLessThan(1.0001);
}
