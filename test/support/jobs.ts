import { expect, vi } from "vitest";
import { runTurn, runWorker } from "../../src/engine/jobs/worker.ts";

export const JOB = "id kind state done total failed failures { key message } waitingFor";
export const PARAMETERS =
  "parameters { beta gamma lambda clusters statistics { leadRatio firstThirdShare poolSimilarity } }";

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

/** Short documents with keys and sentences of their own, each long enough to count in the parameters. */
export const reports = (count, word = "Pump") =>
  Array.from({ length: count }, (_, at) => ({
    key: `${word} ${at}`,
    text: `${word} ${at} failed at dawn. A crew came to look at it. The seal had split. It ran again by noon.`,
  }));

export async function startImport(api, corpus, documents) {
  const mutation = `mutation ($corpus: String!, $documents: [DocumentInput!]!) {
    documentsImport(corpus: $corpus, documents: $documents) { ${JOB} } }`;
  return (await api.data(mutation, { corpus, documents })).documentsImport;
}

export const start = async (api, call) => (await api.data(`mutation { job: ${call} { ${JOB} } }`)).job;
export const readJob = async (api, { id }) => (await api.data(`{ job(id: "${id}") { ${JOB} } }`)).job;

/** The job, once it has ended. */
export const ending = (api, job) =>
  eventually(async () => {
    const now = await readJob(api, job);
    expect(["DONE", "FAILED", "CANCELLED"]).toContain(now.state);
    return now;
  });

/** Runs a worker in this process until the job has ended. */
export async function finish(api, job) {
  const stopping = new AbortController();
  let working;
  const faulting = new Promise((_, reject) => {
    working = runWorker(api.store, stopping.signal, reject);
  });
  try {
    return await Promise.race([ending(api, job), faulting]);
  } finally {
    stopping.abort();
    await working;
  }
}

/** Works on the queue one turn at a time, so that a test can act in between. Returns false if it is empty. */
export async function takeOneTurn({ store }) {
  const turn = await store.queue.take();
  return turn ? runTurn(store, turn, new AbortController().signal) : false;
}

export const sql = (api, text, ...values) => api.store.queue.transaction((tx) => tx.$queryRawUnsafe(text, ...values));

/** The tables, of any schema, in which some row matches. */
export async function tablesHolding(api, pattern) {
  const tables = await sql(
    api,
    "SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname IN ('public', 'pgboss') ORDER BY 1",
  );
  const found = await Promise.all(
    tables.map(({ name }) => sql(api, `SELECT 1 FROM ${name} t WHERE t::text ~ $1 LIMIT 1`, pattern)),
  );
  return tables.filter((_, at) => found[at].length > 0).map(({ name }) => name.replace(/^public\.|"/g, ""));
}
