import { GistqlError } from "../errors.ts";
import { DatabaseOutage } from "./outage.ts";
import type { PrismaClient, Queryable } from "./rows.ts";

const DEADLINE_MS = 750;
/** For each item in a statement's lists. Past about this, encoding a sentence is quicker than waiting for its vector. */
const MS_PER_ITEM = 2;
const STEP_MS = 50;

export interface OptionalUse {
  /** Opens the database, if it is not open yet. */
  ready(): Promise<void>;
  /** Whether a failure to open it should only be told, and taken for an outage. */
  isTolerated(error: GistqlError): boolean;
  onNotice(text: string): void;
}

/**
 * A client for the statements that can be done without, such as the cache's. One that takes too long fails as in an
 * outage, and goes on unwatched. Until it has ended, the others fail at once.
 */
export function optionalClient(prisma: PrismaClient, { ready, isTolerated, onNotice }: OptionalUse): Queryable {
  let overdue = 0;
  let isTold = false;
  const late = () => new DatabaseOutage("it is slow to answer.");

  function giveUp(error: Error): DatabaseOutage {
    if (!isTold) onNotice(`Going on without the cache. ${error.message}`);
    isTold = true;
    return late();
  }

  async function attempt<Result>(statement: () => Promise<Result>): Promise<Result> {
    await ready().catch((error) => {
      throw error instanceof GistqlError && isTolerated(error) ? giveUp(error) : error;
    });
    return statement();
  }

  function inTime<Result>(statement: () => Promise<Result>, milliseconds: number): Promise<Result> {
    if (overdue > 0) return Promise.reject(late());
    return new Promise((resolve, reject) => {
      // Counted in steps, so that the time for which this process was busy is not held against the database.
      let steps = Math.ceil(milliseconds / STEP_MS);
      const timer = setInterval(() => {
        if (--steps > 0) return;
        clearInterval(timer);
        overdue++;
        reject(giveUp(late()));
      }, STEP_MS);
      attempt(statement)
        .then((result) => {
          if (steps > 0) isTold = false;
          resolve(result);
        }, reject)
        .finally(() => {
          clearInterval(timer);
          if (steps === 0) overdue--;
        });
    });
  }

  const extended = prisma.$extends({
    query: {
      $allOperations: ({ query, args }) => inTime(() => query(args), DEADLINE_MS + itemsIn(args) * MS_PER_ITEM),
    },
  });
  return extended as unknown as Queryable;
}

function itemsIn({ values = [] }: { values?: unknown[] }): number {
  return values.reduce<number>((total, value) => total + (Array.isArray(value) ? value.length : 0), 0);
}
