import { setTimeout } from "node:timers/promises";
import type { RequestHandler } from "express";

type Outcome = "ok" | "down";
export type Check = () => Promise<Outcome | "loading">;

interface Download {
  model: string;
  bytes: number;
  totalBytes: number;
}

/** A model that is busy, or still loading, is not waited for. */
const ENCODER_WAIT_MS = 200;
/** A check can start a download, so polling must not repeat one that fails at once. */
const ENCODER_REST_MS = 3000;
const DATABASE_WAIT_MS = 2000;
/** A download that failed reports nothing more. */
const STALE_DOWNLOAD_MS = 30_000;

/** Answers 200 if every check is ok and the server is not stopping, and otherwise 503. */
export function answerReady(
  checks: Record<string, Check>,
  server: { isStopping: boolean },
  downloads = new Downloads(),
): RequestHandler {
  return async (_, response) => {
    const names = server.isStopping ? [] : Object.keys(checks);
    const outcomes = await Promise.all(names.map(async (name) => [name, await checks[name]()]));
    const isReady = !server.isStopping && outcomes.every(([, outcome]) => outcome === "ok");
    response
      .status(isReady ? 200 : 503)
      .set("cache-control", "no-store")
      .json({
        status: isReady ? "ready" : server.isStopping ? "stopping" : "not ready",
        ...Object.fromEntries(outcomes),
        downloads: downloads.current(),
      });
  };
}

/** A database that does not answer in time is down. */
export function databaseCheck(ping: () => Promise<unknown>): Check {
  const probe = shared(ping, 0);
  return () => Promise.race([probe(), setTimeout(DATABASE_WAIT_MS, "down" as const, { ref: false })]);
}

/** An encoder that does not answer in time is as it last was. */
export function encoderCheck(load: () => Promise<unknown>): Check {
  const probe = shared(load, ENCODER_REST_MS);
  let last: Outcome | "loading" = "loading";
  return async () => {
    const probing = probe().then((outcome) => {
      last = outcome;
    });
    await Promise.race([probing, setTimeout(ENCODER_WAIT_MS, undefined, { ref: false })]);
    return last;
  };
}

/** However many ask, one probe runs at a time. A failure stands for `restMs`. */
function shared(probe: () => Promise<unknown>, restMs: number): () => Promise<Outcome> {
  let latest: Promise<Outcome>;
  let standsUntil = 0;
  const end = (outcome: Outcome) => () => {
    standsUntil = outcome === "down" ? performance.now() + restMs : 0;
    return outcome;
  };
  return () => {
    if (performance.now() >= standsUntil) {
      standsUntil = Number.POSITIVE_INFINITY;
      latest = probe().then(end("ok"), end("down"));
    }
    return latest;
  };
}

/** The models that are being fetched. */
export class Downloads {
  readonly #latest = new Map<string, { download: Download; at: number }>();

  note(download: Download): void {
    this.#latest.set(download.model, { download, at: performance.now() });
  }

  has(model: string): boolean {
    return this.#latest.has(model);
  }

  current(): Download[] {
    return [...this.#latest.values()]
      .filter(({ download, at }) => download.bytes < download.totalBytes && performance.now() - at < STALE_DOWNLOAD_MS)
      .map(({ download }) => download);
  }
}
