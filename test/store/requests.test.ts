import { expect, it } from "vitest";
import { useApi } from "../support/api.ts";
import { asDocuments, pumps } from "../support/examples.ts";
import { finish, reports, sql, startImport, takeOneTurn } from "../support/jobs.ts";
import { tinyModel } from "../support/tiny-models.ts";

const api = useApi({ allowedModels: [tinyModel("bert")] });
const count = async (table) => (await sql(api, `SELECT count(*)::int FROM "${table}"`))[0].count;

it("stores one row for a new sentence that ten requests bring at once", async () => {
  const input = { documents: asDocuments("The lighthouse was repainted."), options: { encoder: "local/bert" } };
  const replies = await Promise.all(Array.from({ length: 10 }, () => api.summarize(input, "usage { encoded }")));
  expect(replies.filter(({ usage }) => usage.encoded > 0)).toHaveLength(1);
  expect(await count("Vector")).toBe(1);
});

it("stores and deletes 12,000 new sentences in one request, in more documents than one statement can bind", async () => {
  const documents = Array.from({ length: 3000 }, (_, at) => ({
    key: `${at}`,
    cluster: `${at % 100}`,
    text: pumps(4, at * 4),
  }));
  const counts = () => Promise.all(["Document", "SentenceUse", "Vector"].map(count));
  const [, , earlier] = await counts();
  await api.data('mutation { corpusCreate(name: "pumps", encoder: "local/bert") { name } }');
  expect(await api.add("pumps", documents, "corpus { pendingClusters }")).toEqual({ corpus: { pendingClusters: 0 } });
  expect(await counts()).toEqual([3000, 12_000, earlier + 12_000]);
  await api.data('mutation { corpusDelete(name: "pumps") { deleted } }');
  expect(await counts()).toEqual([0, 0, earlier]);
});

it("blames no document of an import for a full disk", async () => {
  await api.data('mutation { corpusCreate(name: "full", encoder: "local/bert") { name } }');
  const job = await startImport(api, "full", reports(2));
  await sql(api, "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'");
  await sql(api, 'CREATE TRIGGER full_disk BEFORE INSERT ON "Document" EXECUTE FUNCTION full_disk()');
  expect(await takeOneTurn(api)).toBe("waiting");
  expect(await sql(api, "SELECT data->>'mishaps' AS mishaps, retry_count FROM pgboss.job")).toEqual([
    { mishaps: "0", retry_count: 0 },
  ]);
  expect(await api.store.queue.depth()).toEqual({ jobs: 1, items: 2 });
  await sql(api, "DROP FUNCTION full_disk CASCADE");
  expect(await finish(api, job)).toMatchObject({ state: "DONE", done: 2, failed: 0 });
});
