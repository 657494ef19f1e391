import { readdirSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { describe, expect, it } from "vitest";
import { deployment } from "../support/deployment.ts";
import { asDocuments, pumps } from "../support/examples.ts";
import { eventually, reports } from "../support/jobs.ts";
import { POSTGRES } from "../support/settings.ts";
import { createLedger, createTiny } from "./support/ledger.ts";
import { ownPostgres, POSTGRES_PROGRAMS } from "./support/own-postgres.ts";
import { CAN_MOUNT, smallDisk } from "./support/small-disk.ts";
import { TINY, tinyService } from "./support/tiny-service.ts";

const DISK_FULL = {
  message: "The database is unavailable: its disk is full. Free some room, and try again.",
  extensions: { code: "DATABASE_UNAVAILABLE" },
};

/** Some writes fit in the pages that the tables already have. Then all are refused, until there is room. */
async function fillUnderTables(disk, server, ledger) {
  await ledger.write([server], () => ledger.tally.acknowledged < 6);
  disk.fill();
  for (const error of await ledger.write([server])) expect(error).toMatchObject(DISK_FULL);
  await ledger.expectNothingLost(server);
  const input = { documents: asDocuments(pumps(200)), options: { encoder: TINY } };
  expect(await server.summarize(input, "usage { encoded }")).toEqual({ usage: { encoded: 200 } });
  disk.free();
}

/** Ends the log's file, so that the next write needs another. Postgres cannot go on without it, and stops. */
async function fillUnderLog(disk, server, ledger, connection) {
  const client = new pg.Client(connection);
  await client.connect();
  // Enough for the tables to grow, but not for a file of the log.
  disk.fill(4 * 2 ** 20);
  await client.query("SELECT pg_switch_wal()").finally(() => client.end());
  return ledger.write([server]);
}

async function expectRecovery(server, ledger) {
  await eventually(() => server.corpus("news", "name"));
  await ledger.expectNothingLost(server);
  await server.add("news", reports(1));
  await ledger.expectRecount(server);
  expect(await server.end("SIGTERM")).toEqual([0, null]);
}

describe.runIf(CAN_MOUNT)("a full disk", () => {
  it.skipIf(POSTGRES)("is named by the embedded database, which loses nothing and starts again", async () => {
    const disk = await smallDisk(100);
    const { serve, run } = await deployment(
      { ...(await tinyService()).env, GISTQL_DATA_DIR: disk.folder },
      disk.wrapper,
    );
    disk.fill(2 ** 20);
    await expect(run("corpus", "list")).rejects.toMatchObject({
      stderr: expect.stringContaining(`Cannot use the database in ${disk.folder}: No space left on device`),
    });
    expect(readdirSync(disk.fromOutside).sort()).toEqual(["filler", "run"]);
    disk.free();

    const server = await serve("--no-worker");
    await createTiny(server, "news");
    const ledger = createLedger("news");
    await fillUnderTables(disk, server, ledger);
    const connection = { host: join(disk.fromOutside, "run"), port: 5432, user: "postgres", ssl: false };
    for (const error of await fillUnderLog(disk, server, ledger, connection)) expect(error).toMatchObject(DISK_FULL);
    await eventually(() =>
      expect(server.log()).toMatch(/The embedded database stopped: .*pg_wal.*No space left on device/),
    );
    disk.free();
    await expectRecovery(server, ledger);
  });

  it.runIf(POSTGRES && POSTGRES_PROGRAMS)("is named on a Postgres server, which loses nothing", async () => {
    const disk = await smallDisk(100);
    const postgres = await ownPostgres(disk.folder, disk.wrapper);
    const { serve } = await deployment({ ...(await tinyService()).env, DATABASE_URL: postgres.url });
    const server = await serve("--no-worker");
    await createTiny(server, "news");
    const ledger = createLedger("news");
    await fillUnderTables(disk, server, ledger);

    for (const error of await fillUnderLog(disk, server, ledger, postgres.url)) {
      expect(error).toMatchObject({ extensions: DISK_FULL.extensions });
    }
    await postgres.stopIfRunning();
    disk.free();
    await postgres.start();
    await expectRecovery(server, ledger);
  });
});
