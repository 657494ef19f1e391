/** How much waiting is too much, and the error that says so. */
export interface Patience {
  mostWaiting: number;
  longestWaitMs: number;
  refusal(): Error;
}

/** Lets so many pieces of work run at once. The rest wait, in the order in which they came. */
export class Places {
  readonly #waiting = new Set<() => void>();

  constructor(
    private free: number,
    private readonly patience?: Patience,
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
    const { patience } = this;
    return new Promise((resolve, reject) => {
      if (patience && this.#waiting.size >= patience.mostWaiting) return reject(patience.refusal());
      const leave = (settle: () => void) => () => {
        this.#waiting.delete(enter);
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
        settle();
      };
      const enter = leave(resolve);
      const giveUp = leave(() => reject(signal?.aborted ? signal.reason : patience?.refusal()));
      const timer = patience && setTimeout(giveUp, patience.longestWaitMs);
      signal?.addEventListener("abort", giveUp);
      this.#waiting.add(enter);
    });
  }
}
