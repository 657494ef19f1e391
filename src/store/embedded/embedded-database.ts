import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import type { PoolConfig } from "pg";
import { messageOf } from "../../errors.ts";
import { packageFile } from "../../package-file.ts";
import { claimOwnership } from "./ownership.ts";
import type { PostgresOrder } from "./postgres-worker.ts";
import { socketsIn } from "./sockets.ts";

export interface EmbeddedDatabase {
  poolConfig: PoolConfig;
  stop(): Promise<void>;
}

/** Runs PGlite behind a socket, so that the rest of the store treats it as any Postgres. */
export async function startEmbeddedDatabase(
  dataDir: string,
  onNotice: (text: string) => void,
): Promise<EmbeddedDatabase> {
  const sockets = socketsIn(dataDir);
  const release = await claimOwnership(sockets, onNotice);
  const workerData: PostgresOrder = { folder: join(dataDir, "postgres"), socket: sockets.postgres };
  const worker = await startPostgres(workerData).catch(async (error) => {
    await release();
    throw new Error(`Cannot start the database in ${workerData.folder}: ${messageOf(error)}`);
  });
  return {
    // PGlite has one session. Several connections would get each other's rows.
    poolConfig: {
      host: dirname(sockets.postgres),
      port: 5432,
      user: "postgres",
      ssl: false,
      max: 1,
      idleTimeoutMillis: 0,
    },
    async stop() {
      worker.postMessage("stop");
      await once(worker, "message");
      await worker.terminate();
      await release();
    },
  };
}

async function startPostgres(workerData: PostgresOrder): Promise<Worker> {
  const start = async (name: string) => {
    const worker = new Worker(packageFile(`dist/store/embedded/${name}.js`), { workerData, execArgv: [] });
    await once(worker, "message");
    return worker;
  };
  if (!existsSync(workerData.folder)) await (await start("create-worker")).terminate();
  return start("postgres-worker");
}
