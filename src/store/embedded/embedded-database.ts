import { dirname, join } from "node:path";
import type { PoolConfig } from "pg";
import { ensureDataFolder } from "./data-folder.ts";
import { claimOwnership } from "./ownership.ts";
import { PostgresThread } from "./postgres-thread.ts";
import { socketsIn } from "./sockets.ts";

export interface EmbeddedDatabase {
  poolConfig: PoolConfig;
  thread: PostgresThread;
  stop(): Promise<void>;
}

/**
 * Runs PGlite behind a socket, so that the rest of the store treats it as any Postgres. It returns while the thread is
 * still starting.
 */
export async function launchEmbeddedDatabase(
  dataDir: string,
  onNotice: (text: string) => void,
): Promise<EmbeddedDatabase> {
  const sockets = socketsIn(dataDir);
  const release = await claimOwnership(sockets, onNotice);
  const folder = join(dataDir, "postgres");
  await ensureDataFolder(folder).catch(async (error) => {
    await release();
    throw error;
  });
  const thread = new PostgresThread({ folder, socket: sockets.postgres }, onNotice);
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
    thread,
    async stop() {
      await thread.stop();
      await release();
    },
  };
}
