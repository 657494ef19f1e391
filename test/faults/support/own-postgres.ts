import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "../../support/folders.ts";

const configured = spawnSync("pg_config", ["--bindir"], { encoding: "utf8" }).stdout?.trim();
export const POSTGRES_PROGRAMS = [configured, ...process.env.PATH.split(delimiter)].find(
  (folder) => folder && ["initdb", "pg_ctl"].every((name) => existsSync(join(folder, name))),
);

/** Postgres refuses to run as root. */
const AS_USER = process.getuid() === 0 ? ["runuser", "-u", "nobody", "--"] : [];

/** A cluster that the test may break, in `folder`. `wrapper` is a command that runs its programs. */
export async function ownPostgres(folder = temporaryFolder(), wrapper = []) {
  const logs = temporaryFolder();
  for (const open of [folder, logs]) chmodSync(open, 0o777);
  const run = (name, ...args) => {
    const [command, ...rest] = [
      ...wrapper,
      ...AS_USER,
      join(POSTGRES_PROGRAMS, name),
      "-D",
      join(folder, "pg"),
      ...args,
    ];
    return promisify(execFile)(command, rest);
  };
  const port = await freePort();
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''`;
  const cluster = {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    dataDir: join(folder, "pg"),
    port,
    start: () => run("pg_ctl", "start", "-l", join(logs, "postgres.log"), "-o", options),
    stop: (mode) => run("pg_ctl", "stop", "-m", mode),
    /** Stops the server's process and its children where they are. Returns a function that lets them go on. */
    suspend() {
      const [server] = readFileSync(join(cluster.dataDir, "postmaster.pid"), "utf8").split("\n");
      process.kill(Number(server), "SIGSTOP");
      const children = execFileSync("ps", ["-o", "pid=", "--ppid", server], { encoding: "utf8" }).match(/\d+/g);
      for (const pid of children) process.kill(Number(pid), "SIGSTOP");
      const stopped = [...children, server];
      const resume = () => {
        for (const pid of stopped.splice(0)) process.kill(Number(pid), "SIGCONT");
      };
      onTestFinished(resume);
      return resume;
    },
    stopIfRunning: () => cluster.stop("immediate").catch(() => {}),
  };
  await run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  onTestFinished(cluster.stopIfRunning);
  await cluster.start();
  return cluster;
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
