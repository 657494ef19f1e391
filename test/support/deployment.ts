import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import pg from "pg";
import { onTestFinished } from "vitest";
import { clientOf } from "./api.ts";
import { MAIN, shareGraphsWith } from "./commands.ts";
import { freshSettings } from "./settings.ts";

/**
 * Real commands, on an empty database of their own unless `changes` to the environment name another. `wrapper` is a
 * command that runs them.
 */
export async function deployment(changes = {}, wrapper = []) {
  const settings = await freshSettings();
  shareGraphsWith(settings.dataDir);
  const env = {
    ...process.env,
    DATABASE_URL: settings.databaseUrl ?? "",
    GISTQL_DATA_DIR: settings.dataDir,
    GISTQL_API_KEYS: "",
    ...changes,
  };
  const [command, ...start] = [...wrapper, process.execPath, MAIN];

  /** In a process group of its own, as a shell would start it. */
  async function launch(...args) {
    const child = spawn(command, [...start, ...args], { env, stdio: ["ignore", "pipe", "pipe"], detached: true });
    const exit = once(child, "exit");
    const isRunning = () => child.exitCode === null && child.signalCode === null;
    const signal = (name, pid) => {
      if (isRunning()) process.kill(pid, name);
      return exit;
    };
    onTestFinished(() => signal("SIGKILL", -child.pid));
    let log = "";
    child.stderr.on("data", (chunk) => {
      log += chunk;
    });
    const [greeting] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
    if (!isRunning()) throw new Error(`gistql ${args[0]} ended: ${log}`);
    const url = /http\S+/.exec(greeting)?.[0];
    return {
      ...clientOf(() => url),
      url,
      pid: child.pid,
      log: () => log,
      end: (name) => signal(name, child.pid),
      endGroup: (name) => signal(name, -child.pid),
    };
  }
  return {
    settings,
    serve: (...flags) => launch("serve", "--port", "0", ...flags),
    work: () => launch("worker"),
    run: (...args) => promisify(execFile)(command, [...start, ...args], { env }),
    async connect() {
      const client = new pg.Client(env.DATABASE_URL);
      await client.connect();
      onTestFinished(() => client.end());
      return client;
    },
  };
}
