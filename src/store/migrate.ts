import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Pool, PoolClient } from "pg";
import { packageFile } from "../lib/package-file.ts";
import { WrongDatabase } from "./outage.ts";

// The lock and the table are Prisma Migrate's, so that its commands also work on this database.
const MIGRATION_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE _prisma_migrations (
    id VARCHAR(36) PRIMARY KEY,
    checksum VARCHAR(64) NOT NULL,
    finished_at TIMESTAMPTZ,
    migration_name VARCHAR(255) NOT NULL,
    logs TEXT,
    rolled_back_at TIMESTAMPTZ,
    started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;
const READ_HISTORY = "SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL";
/** An extension's tables, such as those of PostGIS, are no sign of another program. */
const LIST_TABLES = `
  SELECT c.oid::regclass::text AS name FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE relkind IN ('r', 'p', 'f', 'v', 'm') AND nspname !~ '^(pg_|information_schema$)'
  AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
  ORDER BY 1`;
const HISTORY = "_prisma_migrations";
const RECORD = `
  INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, now(), 1)`;

/** Applies the migrations that the database lacks, all or none. Another program's database is left untouched. */
export async function migrate(pool: Pool): Promise<void> {
  const folder = packageFile("prisma/migrations");
  const known = readdirSync(folder).filter((name) => /^\d/.test(name));
  await underLock(pool, MIGRATION_LOCK, async (client) => {
    await client.query("SET LOCAL search_path TO public");
    const names = async (sql: string) => (await client.query<{ name: string }>(sql)).rows.map(({ name }) => name);
    const tables = await names(LIST_TABLES);
    const others = tables.filter((name) => name !== HISTORY);
    // Another program's history may not be ours to read.
    const applied =
      tables.includes(HISTORY) && (others.length === 0 || others.includes('"Corpus"')) ? await names(READ_HISTORY) : [];
    if (others.length > 0 && !applied.some((name) => known.includes(name))) {
      throw new WrongDatabase(
        `the database holds another program's tables, such as ${others[0]}, so gistql leaves it alone. Give gistql an ` +
          "empty one: run CREATE DATABASE gistql, and set GISTQL_DATABASE_URL to it. With no URL, it uses its embedded one",
      );
    }
    const foreign = applied.find((name) => !known.includes(name));
    if (foreign) throw new Error(`its migration ${foreign} comes from a newer gistql, or from another program`);

    if (!tables.includes(HISTORY)) await client.query(CREATE_HISTORY);
    for (const name of known.filter((name) => !applied.includes(name)).sort()) {
      const sql = readFileSync(join(folder, name, "migration.sql"), "utf8");
      await client.query(sql);
      await client.query(RECORD, [randomUUID(), createHash("sha256").update(sql).digest("hex"), name]);
    }
  });
}

/** Runs `work` in one transaction that holds an advisory lock, so that processes which start together take turns. */
export async function underLock(pool: Pool, lock: number, work: (client: PoolClient) => Promise<void>): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    await client.query(`SELECT pg_advisory_xact_lock(${lock})`);
    await work(client);
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK").catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}
