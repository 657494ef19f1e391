import { addAbortListener } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../lib/errors.ts";
import { type Log, SILENT } from "../../lib/log.ts";
import { timed } from "../../lib/observe.ts";
import type { Store } from "../store.ts";
import { LEASE_SECONDS, type Lease, type Rest } from "./turn.ts";

const POLL_MS = 1000;
const RECLAIM_EVERY_MS = 2000;
const RENEW_EVERY_MS = (LEASE_SECONDS * 1000) / 5;
/** How long a job rests after finding the encoder down. */
const OUTAGE_SECONDS = 3;
/** Where finding that out is slow, it rests this many times as long, so that other jobs keep most of the worker. */
const REST_FACTOR = 4;
const MAX_REST_SECONDS = 30;
/** How long a worker that is told to stop goes on with its turn. */
const GRACE_MS = 2000;

/** In seconds. */
const now = () => performance.now() / 1000;

/** Takes turns at the jobs in the database, one at a time, until stopped. */
export async function runWorker(
  store: Store,
  stopping: AbortSignal,
  onFault: (fault: unknown) => void,
  log: Log = SILENT,
): Promise<void> {
  /** By job, so that its many lanes do not each ask an encoder that is down. */
  const restsUntil = new Map<string, number>();
  const runLoggedTurn = async (turn: Lease) => {
    const started = now();
    let left: Rest | "failed" = "failed";
    try {
      left = await timed("job_turn", () => runTurn(store, turn, stopping));
      return left;
    } finally {
      const level = left === "failed" ? "warn" : left === "more" ? "debug" : "info";
      log[level]({ jobId: turn.jobId, lane: turn.lane, left, ms: Math.round((now() - started) * 1000) }, "turn");
    }
  };
  const drain = async () => {
    while (!stopping.aborted) {
      const turn = await store.queue.take();
      if (!turn) return;
      const started = now();
      for (const [jobId, time] of restsUntil) if (time <= started) restsUntil.delete(jobId);
      const until = restsUntil.get(turn.jobId);
      if (until) await store.queue.putBack(turn, Math.ceil(until - started));
      else if ((await runLoggedTurn(turn)) === "waiting") {
        const rest = Math.min(Math.max(OUTAGE_SECONDS, REST_FACTOR * (now() - started)), MAX_REST_SECONDS);
        restsUntil.set(turn.jobId, now() + rest);
      }
    }
  };
  await Promise.all([
    repeat(drain, POLL_MS, stopping, onFault),
    repeat(() => store.queue.reclaim(), RECLAIM_EVERY_MS, stopping, onFault),
  ]);
}

/** Sees a turn through, and tells the queue how it went. */
export async function runTurn({ queue, takeTurn }: Store, turn: Lease, stopping: AbortSignal): Promise<Rest> {
  // A lost renewal can at worst have the turn done twice, and only one of the two can commit an item.
  const renewing = setInterval(() => queue.renew(turn).catch(() => {}), RENEW_EVERY_MS);
  try {
    const rest = await orAbandon((abandoned) => takeTurn(turn, abandoned), stopping);
    if (rest === "nothing") await queue.close(turn);
    else await queue.putBack(turn, rest === "waiting" ? OUTAGE_SECONDS : 0);
    return rest;
  } catch (fault) {
    await queue.fail(turn);
    throw fault;
  } finally {
    clearInterval(renewing);
  }
}

/** A turn can last as long as a model's download. Giving it up loses nothing but the time spent. */
function orAbandon(take: (abandoned: AbortSignal) => Promise<Rest>, stopping: AbortSignal): Promise<Rest> {
  return new Promise((resolve, reject) => {
    const abandoning = new AbortController();
    const abandon = () => {
      resolve("more");
      abandoning.abort();
    };
    const listener = addAbortListener(stopping, () => setTimeout(abandon, GRACE_MS).unref());
    take(abandoning.signal)
      .then(resolve, reject)
      .finally(() => listener[Symbol.dispose]());
  });
}

/** Runs a chore, with a pause after each run, until stopped. A fault that lasts is reported once. */
export async function repeat(
  chore: () => Promise<void>,
  pauseMs: number,
  stopping: AbortSignal,
  onFault: (fault: unknown) => void,
): Promise<void> {
  let reported: string | undefined;
  while (!stopping.aborted) {
    try {
      await chore();
      reported = undefined;
    } catch (fault) {
      if (!stopping.aborted && messageOf(fault) !== reported) onFault(fault);
      reported = messageOf(fault);
    }
    await sleep(pauseMs, undefined, { signal: stopping }).catch(() => {});
  }
}
