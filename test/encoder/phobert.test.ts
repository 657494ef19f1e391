import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { prepareModel } from "../../src/encoder/graph/prepare.ts";
import { ModelProcess } from "../../src/encoder/local/model-process.ts";
import { loadTokenizer } from "../../src/encoder/local/tokenizer.ts";
import { findModel } from "../../src/engine/encoding/models.ts";
import { expectNear } from "../support/assertions.ts";
import { temporaryFolder } from "../support/folders.ts";
import { EXPECTED, openAllowing, tinyModel } from "../support/tiny-models.ts";

/** A Python with underthesea. */
const PYTHON = process.env.TEST_UNDERTHESEA_PYTHON;
const rows = EXPECTED.phobert;

function expectVectors(embeddings) {
  expect(embeddings.map(({ truncated }) => truncated)).toEqual([false, false, true]);
  for (const [at, { vector }] of rows.entries()) expectNear([...embeddings[at].vector], vector, 1e-4);
}

it("gives the ids and vectors of transformers for joined words", async () => {
  const { encoder, settings } = await openAllowing([tinyModel("phobert")]);
  const manifest = encoder.manifestOf("local/phobert");
  const folder = await prepareModel(manifest, settings);
  const words = rows.map((row) => row.words);
  expect(words.map(loadTokenizer(folder, manifest)).map(({ ids }) => ids)).toEqual(rows.map(({ ids }) => ids));
  const child = new ModelProcess({ folder, manifest, backend: "cpu" });
  onTestFinished(() => child.stop());
  expectVectors(await child.encode(words));
});

it.runIf(PYTHON)("has underthesea join the words, for calls at the same time", async () => {
  const { encoder } = await openAllowing([tinyModel("phobert")], { GISTQL_PYTHON: PYTHON });
  expectVectors((await Promise.all(rows.map(({ text }) => encoder.encode("local/phobert", [text])))).flat());
});

it("lists vinai/phobert-base with its prior", async () => {
  const { encoder } = await openAllowing([]);
  expect(findModel(encoder.models, "phobert-base", "encoder")).toMatchObject({
    name: "vinai/phobert-base",
    poolSimilarityPrior: 0.75,
  });
});

it.each([
  ["no Python", () => join(temporaryFolder(), "python"), "could not be run"],
  ["no underthesea", emptyPython, "cannot import it \\(No module named 'underthesea'\\)"],
])("says what to install, before any download, where there is %s", async (_, python, cause) => {
  const { encoder } = await openAllowing([], { GISTQL_PYTHON: python() });
  await expect(encoder.encode("vinai/phobert-base", ["Bão gây mưa lớn."])).rejects.toMatchObject({
    code: "ENCODER_UNAVAILABLE",
    message: expect.stringMatching(`${cause}.*pip install underthesea==.*GISTQL_PYTHON`),
  });
});

function emptyPython() {
  const folder = temporaryFolder();
  execFileSync("python3", ["-m", "venv", "--without-pip", folder]);
  return join(folder, "bin/python");
}
