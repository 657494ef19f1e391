import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { deployment } from "../support/deployment.ts";
import { temporaryFolder } from "../support/folders.ts";
import { reports } from "../support/jobs.ts";
import { POSTGRES } from "../support/settings.ts";
import { createTiny } from "./support/ledger.ts";
import { tinyService } from "./support/tiny-service.ts";

// With -z a call is listed once it has succeeded, and with -y under its file's name.
const STRACE = ["--seccomp-bpf", "-fqzy", "-s", "12", "-e", "trace=fsync,write,writev,pwrite64,/^rename"];
const CAN_TRACE = spawnSync("strace", [...STRACE, "true"]).status === 0;

/** The files under the database's folder that these calls wrote, each with whether it was synced afterwards. */
function writtenBy(calls, under) {
  const files = new Map();
  for (const call of calls) {
    const [, name, path] = /(\w+)\(\d+<.*?\/(postgres[./][^>]*)>/.exec(call) ?? [];
    if (path && under.test(path) && (name !== "fsync" || files.has(path))) files.set(path, name === "fsync");
  }
  return files;
}

function expectSynced(calls, under) {
  const files = writtenBy(calls, under);
  expect(files.size).toBeGreaterThan(0);
  expect([...files].filter(([, isSynced]) => !isSynced)).toEqual([]);
}

it.runIf(CAN_TRACE && !POSTGRES)("has the embedded database sync each thing before it relies on it", async () => {
  const trace = join(temporaryFolder(), "trace");
  const { serve } = await deployment((await tinyService()).env, ["strace", ...STRACE, "-o", trace]);
  const server = await serve("--no-worker");
  await createTiny(server, "news");
  for (const document of reports(3)) await server.add("news", [document]);
  await server.data('mutation { documentsDelete(corpus: "news", keys: ["Pump 0"]) { deleted } }');
  await server.endGroup("SIGTERM");
  const calls = readFileSync(trace, "utf8").split("\n");
  const placesOf = (pattern) => calls.flatMap((call, at) => (pattern.test(call) ? at : []));

  const [named] = placesOf(/rename.*postgres\.partial", .*postgres"/);
  expectSynced(calls.slice(0, named), /\/(base|global|pg_wal)\/(\d+\/)?[\dA-F]+$|pg_control/);

  const replies = placesOf(/HTTP\/1.1 200/);
  expect(replies).toHaveLength(5);
  for (const [at, reply] of replies.entries()) expectSynced(calls.slice(replies[at - 1] ?? named, reply), /pg_wal/);

  // The last checkpoint is recorded in pg_control, after which the log before it is never read again.
  const recorded = placesOf(/write.*pg_control/).at(-1);
  expectSynced(calls.slice(named, recorded), /\/(base|global)\/(\d+\/)?\d+$|pg_xact/);
  expectSynced(calls.slice(recorded), /pg_control/);
});
