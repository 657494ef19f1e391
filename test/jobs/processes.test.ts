import { expect, it } from "vitest";
import { deployment } from "../support/deployment.ts";
import { asDocuments, floods } from "../support/examples.ts";
import { ending, eventually, PARAMETERS, readJob, reports, start, startImport } from "../support/jobs.ts";
import { POSTGRES } from "../support/settings.ts";

it.skipIf(POSTGRES)("runs jobs in the server on the embedded database, and exports their summaries", async () => {
  const { serve, run } = await deployment();
  await expect(run("worker")).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining("DATABASE_URL") });
  const api = await serve();
  await api.createEnglish("news");
  await startImport(api, "news", reports(2)).then((job) => ending(api, job));
  await ending(api, await start(api, 'corpusSummarize(name: "news", options: {method: LEAD, sentences: 1})'));
  const { stdout } = await run("corpus", "summaries", "news");
  expect(stdout.trim().split("\n").map(JSON.parse)).toMatchObject(
    [0, 1].map((at) => ({
      cluster: `document:Pump ${at}`,
      stale: false,
      text: `Pump ${at} failed at dawn.`,
      sentences: [{ text: `Pump ${at} failed at dawn.`, document: { key: `Pump ${at}` }, index: 0, start: 0, end: 22 }],
    })),
  );
  expect(await api.end("SIGTERM")).toEqual([0, null]);
});

it.runIf(POSTGRES)("shares a job between workers, and does each document once though they are killed", async () => {
  const { serve, work, connect } = await deployment();
  const [api, ...doomed] = await Promise.all([serve("--no-worker"), work(), work()]);
  await api.createEnglish("news");
  const [blocker, observer] = [await connect(), await connect()];
  const count = async (rows) => (await observer.query(`SELECT count(*)::int FROM ${rows}`)).rows[0].count;

  // One worker is held after it has marked its items and written its documents, but before it commits.
  await blocker.query('BEGIN; LOCK "SentenceUse" IN SHARE MODE');
  const documents = reports(40);
  const job = await startImport(api, "news", documents);
  await eventually(async () =>
    expect(await count("pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")).toBe(2),
  );
  // A living worker renews its hold.
  const { rows } = await observer.query("SELECT now()::text");
  await eventually(async () =>
    expect(await count(`pgboss.job WHERE state = 'active' AND started_on > '${rows[0].now}'`)).toBe(2),
  );
  await Promise.all(doomed.map((worker) => worker.end("SIGKILL")));
  await blocker.query("ROLLBACK");
  expect([await readJob(api, job), await count('"Document"')]).toMatchObject([{ state: "RUNNING", done: 0 }, 0]);

  const heir = await work();
  expect(await ending(api, job)).toMatchObject({ state: "DONE", done: 40, total: 40, failed: 0 });
  expect(await api.corpus("news", "pendingClusters parameters { clusters } documents { nodes { key text } }")).toEqual({
    pendingClusters: 0,
    parameters: { clusters: 40 },
    documents: { nodes: documents },
  });
  await eventually(async () => expect(await count("pgboss.job")).toBe(0));
  expect(await heir.end("SIGTERM")).toEqual([0, null]);
});

it.runIf(POSTGRES)("gives the same answers from two servers, whichever of them changed the corpus", async () => {
  const { serve } = await deployment();
  const [one, other] = await Promise.all([serve(), serve("--no-worker")]);
  const FIELDS = `revision encoder { name } ${PARAMETERS} clusters { nodes { key summary { text candidates { nodes { score } } } } }`;
  async function agreed() {
    const answer = await one.corpus("news", FIELDS);
    expect(await other.corpus("news", FIELDS)).toEqual(answer);
    return answer;
  }
  await one.createEnglish("news");
  await other.add(
    "news",
    [0, 1].map((at) => ({ key: `f${at}`, text: floods[at] })),
  );
  expect(await agreed()).toMatchObject({ revision: 1, parameters: { clusters: 2 } });

  await one.data('mutation { documentsDelete(corpus: "news", keys: ["f1"]) { deleted } }');
  expect(await agreed()).toMatchObject({ revision: 2, parameters: { clusters: 1 } });
  // The other server had the deleted document's vectors in memory.
  const input = { documents: asDocuments(floods[1]), cache: "NONE" };
  await eventually(async () => expect((await other.summarize(input, "usage { cached }")).usage.cached).toBe(0));

  await ending(
    one,
    await start(other, 'corpusReencode(name: "news", encoder: "paraphrase-multilingual-MiniLM-L12-v2")'),
  );
  expect(await agreed()).toMatchObject({ revision: 3, encoder: { name: expect.stringContaining("multilingual") } });
});
