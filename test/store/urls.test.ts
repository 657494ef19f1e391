import { execFile, execFileSync } from "node:child_process";
import { appendFileSync, chownSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { expect, it } from "vitest";
import { openDatabase } from "../../src/store/database.ts";
import { routesOf } from "../../src/store/server/url.ts";
import { freePort, ownPostgres, POSTGRES_PROGRAMS } from "../faults/support/own-postgres.ts";
import { temporaryFolder } from "../support/folders.ts";
import { POSTGRES } from "../support/settings.ts";

const ASK_TLS = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

it.each([
  ["postgres://u:p%2Fa#s?s@db:6543/my%20db", { user: "u", password: "p/a#s?s", host: "db", database: "my db" }],
  ["postgresql://u:p@ss@[::1]:6543", { password: "p@ss", host: "::1", port: 6543, database: undefined }],
  ["postgresql://%2Frun%2Fpg/db?sslmode=require", { host: "/run/pg", ssl: false }],
  ["postgresql:///?host=/run/pg&dbname=db&user=u&password=a+b=", { host: "/run/pg", database: "db", password: "a+b=" }],
  ["postgresql://db/x?hostaddr=127.0.0.2&sslmode=verify-full", { host: "127.0.0.2", ssl: { servername: "db" } }],
  ["postgresql://db/x?options=-c+jit%3Doff&schema=public&pgbouncer=true", { options: "-c jit=off" }],
  ["postgresql://db/x?sslrootcert=system&connect_timeout=2", { ssl: { rejectUnauthorized: true } }],
  ["postgresql://", { host: "inherited", port: 7, user: "me" }],
])("reads %s", (url, route) => {
  expect(routesOf(url, { PGHOST: "inherited", PGPORT: "7", PGUSER: "me" })[0][0]).toMatchObject(route);
});

it.each([
  ["file:./dev.db", "expected a URL"],
  ["postgresql://u:sec/ret@db/x", "write / as %2F"],
  ["postgresql://db/x?sslmode=required", "sslmode must be one of"],
  ["postgresql://db/x?sslmode=verify-ca", "needs a file in sslrootcert"],
  ["postgresql://db/x?sslrootcert=/missing.crt", "cannot read its sslrootcert"],
  ["postgresql://db/x?schema=app", "public schema"],
  ["postgresql:///?service=app", "has no service"],
])("refuses %s", (url, problem) => {
  expect(() => routesOf(url, {})).toThrow(problem);
});

const open = (databaseUrl) => openDatabase({ databaseUrl, databaseSetting: "DATABASE_URL", dataDir: "" }, () => {});

async function outcomeOf(url) {
  const database = await open(url).catch(({ code }) => code);
  if (typeof database === "string") return "refused";
  const [{ ssl }] = await database.prisma.$queryRawUnsafe(ASK_TLS).finally(database.close);
  return ssl ? "tls" : "plain";
}

function outcomeInPsql(url) {
  return promisify(execFile)(join(POSTGRES_PROGRAMS, "psql"), ["-XAtwc", ASK_TLS, url]).then(
    ({ stdout }) => (stdout.trim() === "t" ? "tls" : "plain"),
    () => "refused",
  );
}

function selfSigned(path, name) {
  const kind = "req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1".split(" ");
  const files = ["-keyout", `${path}.key`, "-out", `${path}.crt`];
  execFileSync("openssl", [...kind, "-subj", `/CN=${name}`, ...files], { stdio: "ignore" });
  return path;
}

it.runIf(POSTGRES && POSTGRES_PROGRAMS)("connects as psql does, and needs only the privileges named", async () => {
  const postgres = await ownPostgres();
  const { dataDir, port } = postgres;
  const admin = new pg.Client(postgres.url);
  await admin.connect();
  for (const role of ["app", "tls", "plain", "holder"])
    await admin.query(`CREATE ROLE ${role} LOGIN PASSWORD 'secret'`);
  await admin.query("CREATE DATABASE db OWNER app");
  await admin.query("GRANT app TO tls, plain, holder").finally(() => admin.end());
  const urlOf = (user, query, host = `127.0.0.1:${port}`) => `postgresql://${user}:secret@${host}/db?${query}`;
  async function expectAsPsql(cases) {
    for (const [url, outcome] of cases)
      expect.soft(await Promise.all([outcomeOf(url), outcomeInPsql(url)]), url).toEqual([outcome, outcome]);
  }
  await expectAsPsql([
    [urlOf("app", "sslmode=prefer"), "plain"],
    [urlOf("app", "sslmode=require"), "refused"],
    [urlOf("app", "channel_binding=require"), "refused"],
  ]);

  const server = selfSigned(join(dataDir, "server"), "localhost");
  const { uid, gid } = statSync(dataDir);
  chownSync(`${server}.key`, uid, gid);
  const client = selfSigned(join(temporaryFolder(), "client"), "holder");
  execFileSync("cp", [`${client}.crt`, dataDir]);
  appendFileSync(join(dataDir, "postgresql.conf"), "ssl = on\nssl_ca_file = 'client.crt'\n");
  const rules = ["host all app", "hostssl all tls", "hostnossl all plain"].map((rule) => `${rule} all scram-sha-256`);
  writeFileSync(join(dataDir, "pg_hba.conf"), [...rules, "hostssl all holder all cert"].join("\n"));
  await postgres.stop("fast");
  await postgres.start();
  await expectAsPsql([
    [urlOf("app", "sslmode=require"), "tls"],
    [urlOf("app", "sslmode=require&channel_binding=require"), "tls"],
    [urlOf("app", "sslmode=disable&channel_binding=require"), "refused"],
    [urlOf("app", "ssl=true"), "tls"],
    [urlOf("app", "sslmode=disable"), "plain"],
    [urlOf("app", "sslmode=allow"), "plain"],
    [urlOf("tls", "sslmode=allow"), "tls"],
    [urlOf("tls", "application_name=a"), "tls"],
    [urlOf("plain", "sslmode=prefer"), "plain"],
    [urlOf("app", "sslmode=verify-full"), "refused"],
    [urlOf("app", `sslmode=require&sslrootcert=${client}.crt`), "refused"],
    [urlOf("app", `sslmode=verify-ca&sslrootcert=${server}.crt`), "tls"],
    [urlOf("app", `sslmode=verify-full&sslrootcert=${server}.crt`), "refused"],
    [urlOf("app", `sslmode=verify-full&sslrootcert=${server}.crt`, `localhost:${port}`), "tls"],
    [urlOf("app", `sslmode=verify-full&sslrootcert=${server}.crt&hostaddr=127.0.0.1`, `localhost:${port}`), "tls"],
    [urlOf("holder", "sslmode=require"), "refused"],
    [urlOf("holder", `sslmode=require&sslcert=${client}.crt&sslkey=${client}.key`), "tls"],
    [urlOf("app", "target_session_attrs=read-write", `127.0.0.1:${await freePort()},127.0.0.1:${port}`), "tls"],
  ]);

  const owned = await open(urlOf("app", ""));
  await owned.queue.reclaim().finally(owned.close);
  await expect(open(`postgresql://app:secret@127.0.0.1:${port}/postgres`)).rejects.toThrow(
    /permission denied.*needs CREATE on the database and on the schema public/,
  );
});
