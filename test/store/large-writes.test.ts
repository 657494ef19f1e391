import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it, vi } from "vitest";
import { batchesToAdd } from "../../src/cli/corpus-add.ts";
import { VectorCache } from "../../src/engine/encoding/vector-cache.ts";
import { useApi } from "../support/api.ts";
import { reports, sql } from "../support/jobs.ts";
import { freshSettings, POSTGRES } from "../support/settings.ts";
import { tinyModel } from "../support/tiny-models.ts";

const api = useApi({ allowedModels: [tinyModel("bert")] });

it.each([1, 7])("measures at most three times the input of corpus add, in %i clusters", (clusters) => {
  const entries = reports(9000).map((report, at) => ({ document: { ...report, cluster: `c${at % clusters}` } }));
  const batches = batchesToAdd(entries);
  expect(batches.flat()).toEqual(entries);
  let [stored, measured] = [0, 0];
  for (const { length } of batches) {
    stored += length;
    measured += stored;
  }
  expect(measured).toBeLessThan(3 * entries.length);
});

it("adds documents that share no cluster 50 at a time", () => {
  const entries = reports(120).map((document) => ({ document }));
  expect(batchesToAdd(entries).map(({ length }) => length)).toEqual([50, 50, 20]);
});

it("holds the vectors of only some of a write's clusters at a time", async () => {
  await api.data('mutation { corpusCreate(name: "long", encoder: "local/bert") { name } }');
  const embedding = vi.spyOn(VectorCache.prototype, "embed");
  const documents = ["a", "b", "c"].map((key) => ({ key, text: "Rain fell. Roads closed. ".repeat(2000) }));
  const { corpus } = await api.add("long", documents, "corpus { parameters { clusters } }");
  expect(corpus.parameters.clusters).toBe(3);
  expect(embedding.mock.calls.map(([, texts]) => texts.length)).toEqual([8000, 4000]);
  expect(await sql(api, 'SELECT count(*)::int FROM "SentenceUse"')).toEqual([{ count: 6 }]);
});

it.runIf(POSTGRES)("stores 150,000 short lines in a small heap", async () => {
  const { databaseUrl, dataDir } = await freshSettings();
  const program = `
    import { createEngine } from "./dist/library/index.js";
    const engine = await createEngine(${JSON.stringify({ databaseUrl, dataDir })});
    const text = Array.from({ length: 150_000 }, (_, at) => "Pump " + at + " failed.").join("\\n");
    const [stored] = await engine.documents.add("log", [{ text }]);
    console.log(stored.text === text);
    await engine.close();`;
  const flags = ["--max-old-space-size=110", "--input-type=module", "--eval", program];
  expect((await promisify(execFile)(process.execPath, flags)).stdout).toBe("true\n");
});
