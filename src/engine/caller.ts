import { setMaxListeners } from "node:events";

/** Whoever waits for a summary, where it must not take more than its share. */
export interface Caller {
  /** Aborts when the answer is no longer wanted. */
  readonly signal: AbortSignal;
  /** By performance.now(). What it reads may have been removed at any time since. */
  readonly startedAt: number;
  /** Asked before so many characters are summarized. It may refuse, or let others go first. */
  admit(characters: number): Promise<void> | undefined;
  /** Asked before a method compares so many pairs of sentences, or does as much work. It may refuse. */
  admitSearch(comparisons: number): void;
  /** Asked before a language model is called. It may refuse. */
  admitReview(): void;
}

/** A caller who leaves when any of the signals aborts, and is refused nothing. */
export function callerUntil(...causes: (AbortSignal | undefined)[]): Caller {
  // Each of its tasks listens, and a given signal's limit on listeners is its owner's to set.
  const signal = AbortSignal.any(causes.filter((cause) => cause !== undefined));
  setMaxListeners(0, signal);
  return { signal, startedAt: performance.now(), admit: () => undefined, admitSearch() {}, admitReview() {} };
}
