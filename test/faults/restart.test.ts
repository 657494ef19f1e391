import { expect, it } from "vitest";
import { deployment } from "../support/deployment.ts";
import { asDocuments, pumps } from "../support/examples.ts";
import { ending, eventually, reports, startImport } from "../support/jobs.ts";
import { POSTGRES } from "../support/settings.ts";
import { createLedger, createTiny } from "./support/ledger.ts";
import { ownPostgres, POSTGRES_PROGRAMS } from "./support/own-postgres.ts";
import { TINY, tinyService } from "./support/tiny-service.ts";

const UNAVAILABLE = {
  message: "The database is unavailable: it cannot be reached, or is restarting. Try again shortly.",
  extensions: { code: "DATABASE_UNAVAILABLE" },
};
const NEEDING_THE_DATABASE = [
  "{ corpora { nodes { name } } }",
  '{ corpus(name: "news") { name } }',
  `mutation { corpusCreate(name: "other", encoder: "${TINY}") { name } }`,
  'mutation { documentsImport(corpus: "news", documents: [{text: "Rain fell."}]) { id } }',
];

it.runIf(POSTGRES && POSTGRES_PROGRAMS)("outlasts a crash and a restart of Postgres under load", async () => {
  const postgres = await ownPostgres();
  const { serve, work, connect } = await deployment({ ...(await tinyService()).env, DATABASE_URL: postgres.url });
  const server = await serve("--no-worker");
  await Promise.all(["news", "bulk"].map((name) => createTiny(server, name)));

  // The lock holds the worker inside a transaction until the crash.
  const job = await startImport(server, "bulk", reports(40));
  const blocker = (await connect()).on("error", () => {});
  await blocker.query(`BEGIN; SELECT FROM "Corpus" WHERE name = 'bulk' FOR UPDATE`);
  const worker = await work();
  await eventually(async () =>
    expect((await blocker.query("SELECT FROM pg_locks WHERE NOT granted")).rowCount).toBe(1),
  );

  const ledger = createLedger("news");
  for (const [round, mode] of ["immediate", "fast"].entries()) {
    const writing = ledger.write([server]);
    await ledger.afterMore(10);
    await postgres.stop(mode);
    for (const error of await writing) expect(error).toMatchObject(UNAVAILABLE);
    for (const query of NEEDING_THE_DATABASE) expect((await server.send(query)).errors).toMatchObject([UNAVAILABLE]);
    const input = { documents: asDocuments(pumps(4, round * 4)), options: { encoder: TINY } };
    expect(await server.summarize(input, "usage { encoded }")).toEqual({ usage: { encoded: 4 } });
    await postgres.start();
    await ledger.expectNothingLost(server);
  }

  // A write settles what the outage left pending, sooner than the server's timer would.
  await server.add("news", reports(1));
  await ledger.expectRecount(server);
  expect(await ending(server, job)).toMatchObject({ state: "DONE", done: 40, failed: 0 });
  expect(await server.corpus("bulk", "documents { totalCount }")).toEqual({ documents: { totalCount: 40 } });
  expect(server.log() + worker.log()).not.toMatch(/Pump|SELECT|INSERT/);
  expect(await Promise.all([server.end("SIGTERM"), worker.end("SIGTERM")])).toEqual([
    [0, null],
    [0, null],
  ]);
});
