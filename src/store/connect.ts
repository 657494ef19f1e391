import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { JobQueue } from "./bulk/queue.ts";

import type { EmbeddedDatabase } from "./embedded/embedded-database.ts";
import { scheduleUpkeep } from "./embedded/upkeep.ts";
import { PrismaClient } from "./generated/client.ts";
import { migrate } from "./migrate.ts";
import { asOutage, type Rethrow } from "./outage.ts";

export interface DatabaseSettings {
  databaseUrl?: string;
  dataDir: string;
}

export interface Database {
  prisma: PrismaClient;
  queue: JobQueue;
  close(): Promise<void>;
}

/** A write waits its turn behind others to the same corpus, and a large one takes its time. */
const TRANSACTION_MS = 10 * 60 * 1000;
const SERVER_POOL: pg.PoolConfig = {
  connectionTimeoutMillis: 30_000,
  // Otherwise a statement would wait for ever on a host that has lost power.
  keepAlive: true,
  keepAliveInitialDelayMillis: 10_000,
};

/** Migrates a running database, and returns its clients. Closing them also stops the embedded one. */
export async function connect(
  { databaseUrl, dataDir }: DatabaseSettings,
  embedded: EmbeddedDatabase | undefined,
  onNotice: (text: string) => void,
): Promise<Database> {
  const pool = new pg.Pool(embedded?.poolConfig ?? { ...SERVER_POOL, connectionString: databaseUrl });
  // The pool replaces a connection that breaks, idle or in use. Unheard, the error would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  await migrate(pool).catch(async (error) => {
    await pool.end();
    throw error;
  });

  const rethrow: Rethrow = (error) => {
    throw asOutage(error, embedded?.thread.crash) ?? error;
  };
  const prisma = prismaOn(pool, rethrow);
  const stopUpkeep = embedded && scheduleUpkeep(pool, dataDir, onNotice);
  return {
    prisma,
    queue: new JobQueue(pool, prisma, rethrow),
    async close() {
      await stopUpkeep?.();
      await prisma.$disconnect();
      await pool.end();
      await embedded?.stop();
    },
  };
}

/** Every failure passes through `rethrow`. One inside a transaction does so as it leaves it. */
function prismaOn(pool: pg.Pool, rethrow: Rethrow): PrismaClient {
  const plain = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: TRANSACTION_MS, timeout: TRANSACTION_MS },
  });
  const extended = plain.$extends({
    query: { $allOperations: ({ query, args }) => query(args).catch(rethrow) },
    client: {
      $transaction: (...args: Parameters<typeof plain.$transaction>) => plain.$transaction(...args).catch(rethrow),
    },
  });
  return extended as unknown as PrismaClient;
}
