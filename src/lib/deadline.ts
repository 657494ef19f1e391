import { addAbortListener } from "node:events";

interface Deadline {
  signal: AbortSignal;
  clear(): void;
}

/**
 * A signal that aborts after a time, or as soon as one of the causes does. Clear it when the work ends. AbortSignal.any
 * would not do: it can lose a time-out to the garbage collector (nodejs/node#57736).
 */
export function startDeadline(milliseconds: number, ...causes: (AbortSignal | undefined)[]): Deadline {
  const ending = new AbortController();
  const end = () => ending.abort();
  const timer = setTimeout(end, milliseconds);
  for (const cause of causes) cause?.addEventListener("abort", end);
  return {
    signal: ending.signal,
    clear() {
      clearTimeout(timer);
      for (const cause of causes) cause?.removeEventListener("abort", end);
    },
  };
}

/** Fails as soon as the signal aborts, whether or not the work then stops. */
export function unlessAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}
