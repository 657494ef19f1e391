import type { Pool, PoolClient } from "pg";
import type PgBoss from "pg-boss";
import { underLock } from "../migrate.ts";
import type { Rethrow } from "../outage.ts";
import type { PrismaClient, Queryable } from "../rows.ts";

export interface Lane {
  jobId: string;
  lane: number;
}

/** All that a message holds. Documents stay in our own tables, where a deletion reaches them. */
interface Message extends Lane {
  /** Of the item that was first in the lane when it was queued. Null if there was none. */
  place: number | null;
  /** The stored name of Lease.failedAttempts. */
  mishaps: number;
}

/** A worker's hold on a lane, for one small batch of its items. */
export interface Lease extends Omit<Message, "mishaps"> {
  id: string;
  /** How many workers have died or met a fault since the item at `place` came first. */
  failedAttempts: number;
}

const QUEUE = "gistql";
/** Without it, processes that create the queue at the same moment deadlock. */
const CREATION_LOCK = 0x6a6f6273;
/** A turn that goes this long without being renewed is given to another worker. */
export const LEASE_SECONDS = 5;
/** It is an item that is given up on, and never a lane. */
const ENDLESS_RETRIES = 2 ** 31 - 1;

/** The lanes that have work, as pg-boss jobs: one each, which goes to the back of the queue after every turn. */
export class JobQueue {
  #boss?: Promise<PgBoss>;

  constructor(
    private readonly pool: Pool,
    private readonly prisma: PrismaClient,
    private readonly rethrow: Rethrow,
  ) {}

  /** Runs `work` in a transaction, of which the lanes that it adds are a part. */
  async transaction<Result>(
    work: (tx: Queryable, add: (lanes: (Lane | Lease)[], delaySeconds?: number) => Promise<void>) => Promise<Result>,
  ): Promise<Result> {
    const boss = await this.#started();
    return this.prisma.$transaction((tx) =>
      work(tx, async (lanes, delaySeconds = 0) =>
        boss.insert(
          (await messagesFor(tx, lanes)).map((data) => ({
            name: QUEUE,
            data,
            startAfter: `${delaySeconds} seconds`,
            expireInSeconds: LEASE_SECONDS,
            retryLimit: ENDLESS_RETRIES,
            retryDelay: 1,
          })),
          within(tx),
        ),
      ),
    );
  }

  async take(): Promise<Lease | undefined> {
    const [message] = await (await this.#started()).fetch<Message>(QUEUE, { includeMetadata: true });
    return message && { ...message.data, id: message.id, failedAttempts: message.data.mishaps + message.retryCount };
  }

  /** pg-boss 10 has no heartbeat, but counts a job's expiry from this column. */
  async renew({ id }: Lease): Promise<void> {
    await this.prisma.$executeRaw`UPDATE pgboss.job SET started_on = now() WHERE name = ${QUEUE} AND id = ${id}::uuid`;
  }

  /** Puts back the lanes of workers that have died. It writes nothing if there are none. */
  async reclaim(): Promise<void> {
    await (await this.#started()).expire();
  }

  async putBack(turn: Lease, delaySeconds = 0): Promise<void> {
    const boss = await this.#started();
    await this.transaction(async (tx, add) => {
      // pg-boss's types leave out this reply. Where a slow worker's turn was also given to another, one of them gets 0.
      const { affected } = (await boss.deleteJob(QUEUE, turn.id, within(tx))) as unknown as { affected: number };
      if (affected > 0) await add([turn], delaySeconds);
    });
  }

  /** Puts the lane back, with one more failed attempt. */
  async fail({ id }: Lease): Promise<void> {
    await (await this.#started()).fail(QUEUE, id);
  }

  /** Deleted and not completed, so that there is nothing to archive. */
  async close({ id }: Lease): Promise<void> {
    await (await this.#started()).deleteJob(QUEUE, id);
  }

  /** The jobs that have not ended, and the documents or clusters that they have left. */
  async depth(): Promise<{ jobs: number; items: number }> {
    const [depth] = await this.prisma.$queryRaw<{ jobs: number; items: number }[]>`
      SELECT count(*)::int AS jobs, coalesce(sum(total - done), 0)::int AS items FROM "Job" WHERE "finishedAt" IS NULL`;
    return depth;
  }

  /** On first use, so that a command which has no job does not wait for it. */
  #started(): Promise<PgBoss> {
    this.#boss ??= startBoss(this.pool, this.rethrow).catch((error) => {
      this.#boss = undefined;
      return this.rethrow(error);
    });
    return this.#boss;
  }
}

/** On our pool, since the embedded database has one connection. With no timers of its own, it needs no stopping. */
async function startBoss(pool: Pool, rethrow: Rethrow): Promise<PgBoss> {
  const { default: Boss } = await import("pg-boss");
  const bossOn = (db: Pool | PoolClient) =>
    new Boss({
      db: { executeSql: (text, values) => db.query(text, values).catch(rethrow) },
      supervise: false,
      schedule: false,
    });
  const boss = await bossOn(pool).start();
  await underLock(pool, CREATION_LOCK, (client) => bossOn(client).createQueue(QUEUE));
  return boss;
}

/** A lane keeps its count of failed attempts for as long as the same item is first in it. */
async function messagesFor(tx: Queryable, lanes: (Lane | Lease)[]): Promise<Message[]> {
  const firsts = await tx.$queryRaw<{ place: number | null }[]>`
    SELECT (SELECT min(place) FROM "JobItem" i WHERE i."jobId" = given.job AND i.lane = given.lane) AS place
    FROM unnest(${lanes.map(({ jobId }) => jobId)}::uuid[], ${lanes.map(({ lane }) => lane)}::int[])
    WITH ORDINALITY AS given (job, lane, n) ORDER BY n`;
  return lanes.map((given, at) => {
    const { place } = firsts[at];
    const failedAttempts = "place" in given && given.place === place ? given.failedAttempts : 0;
    return { jobId: given.jobId, lane: given.lane, place, mishaps: failedAttempts };
  });
}

function within(tx: Queryable): PgBoss.ConnectionOptions {
  return { db: { executeSql: async (text, values) => ({ rows: await tx.$queryRawUnsafe(text, ...values) }) } };
}
