import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { GistqlError } from "../errors.ts";
import { JobQueue } from "./bulk/queue.ts";
import type { EmbeddedDatabase } from "./embedded/embedded-database.ts";
import { ServedElsewhere } from "./embedded/ownership.ts";
import { scheduleUpkeep } from "./embedded/upkeep.ts";
import { PrismaClient } from "./generated/client.ts";
import { migrate } from "./migrate.ts";
import { optionalClient } from "./optional.ts";
import { asOpeningFailure, asOutage, type Rethrow } from "./outage.ts";
import type { Queryable } from "./rows.ts";
import { ServerPool } from "./server/pool.ts";

export interface DatabaseSettings {
  databaseUrl?: string;
  databaseSetting: string;
  dataDir: string;
}

export interface Database {
  /** Brings the tables up to date. After a failure, the next call tries again. */
  ready(): Promise<void>;
  /** These two are for use after `ready`. */
  prisma: PrismaClient;
  queue: JobQueue;
  /** For statements that can be done without. It needs no `ready`, and does not wait long for a server. */
  optional: Queryable;
  close(): Promise<void>;
}

/** A write waits its turn behind others to the same corpus, and a large one takes its time. */
const TRANSACTION_MS = 10 * 60 * 1000;
const NO_EMBEDDED_DATABASE =
  "the embedded database needs Unix sockets, which Node lacks on Windows. Set GISTQL_DATABASE_URL to a Postgres " +
  "server's, or run gistql in WSL";

/** The clients of a database. Closing them also stops the embedded one. */
export function connect(
  settings: DatabaseSettings,
  embedded: EmbeddedDatabase | undefined,
  onNotice: (text: string) => void,
): Database {
  const { databaseUrl = "", databaseSetting, dataDir } = settings;
  const pool = embedded ? new pg.Pool(embedded.poolConfig) : new ServerPool(databaseUrl);
  // The pool replaces a connection that breaks, idle or in use. Unheard, the error would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  let opening: Promise<void> | undefined;
  let stopUpkeep: (() => Promise<void>) | undefined;

  async function open(): Promise<void> {
    if (!embedded && !databaseUrl) throw new Error(NO_EMBEDDED_DATABASE);
    await embedded?.start();
    await migrate(pool);
    stopUpkeep = embedded && scheduleUpkeep(pool, dataDir, onNotice);
  }

  function ready(): Promise<void> {
    opening ??= open().catch((error) => {
      opening = undefined;
      throw error instanceof ServedElsewhere ? error : asOpeningFailure(error, settings);
    });
    return opening;
  }

  /** The cache is no reason to wait for the embedded database, or to take it from a server that is restarting. */
  async function readyUnlessOwned(): Promise<void> {
    if (!embedded || embedded.thread) return ready();
    throw new GistqlError("DATABASE_UNAVAILABLE", "Another gistql process has the embedded database.");
  }

  const rethrow: Rethrow = (error) => {
    throw asOutage(error, embedded?.thread?.crash) ?? error;
  };
  const prisma = prismaOn(pool, rethrow);
  // DATABASE_URL may well be meant for another program. A mistake in a setting of gistql's own must be heard of.
  const isTolerated = ({ code }: GistqlError) => code === "DATABASE_UNAVAILABLE" || databaseSetting === "DATABASE_URL";
  return {
    ready,
    prisma,
    queue: new JobQueue(pool, prisma, rethrow),
    optional: embedded?.thread ? prisma : optionalClient(prisma, { ready: readyUnlessOwned, isTolerated, onNotice }),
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
