/** How much waiting is too much, and the error that says so. */
export interface QueueLimits {
  maxWaiting: number;
  maxWaitMs: number;
  refusal(): Error;
}

/** Lets so many pieces of work run at once. The rest wait, in the order in which they came. */
export class Semaphore {
  readonly #waiting = new Set<() => void>();

  constructor(
    private free: number,
    private readonly limits?: QueueLimits,
  ) {}

  /** Work that is still waiting when `signal` aborts gives up its turn. */
  async run<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    if (this.free > 0) this.free--;
    else await this.#wait(signal);
    try {
      return await work();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.free++;
    }
  }

  #wait(signal?: AbortSignal): Promise<void> {
    const { limits } = this;
    return new Promise((resolve, reject) => {
      if (limits && this.#waiting.size >= limits.maxWaiting) return reject(limits.refusal());
      const leave = (settle: () => void) => () => {
        this.#waiting.delete(enter);
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
        settle();
      };
      const enter = leave(resolve);
      const giveUp = leave(() => reject(signal?.aborted ? signal.reason : limits?.refusal()));
      const timer = limits && setTimeout(giveUp, limits.maxWaitMs);
      signal?.addEventListener("abort", giveUp);
      this.#waiting.add(enter);
    });
  }
}
