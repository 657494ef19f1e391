import { GistqlError } from "../../errors.ts";

/** Each holds one of the server's requests, and so must leave most of those free. */
export const MOST_WAITING = 64;

/** Lets so many calls run at once. The others wait in order, but not for ever. */
export class Slots {
  readonly #waiting = new Set<() => void>();

  constructor(
    private free: number,
    private readonly longestWaitMs: number,
  ) {}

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
    return new Promise((resolve, reject) => {
      if (this.#waiting.size >= MOST_WAITING) return reject(overloaded());
      const leave = (settle: () => void) => () => {
        this.#waiting.delete(enter);
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
        settle();
      };
      const enter = leave(resolve);
      const giveUp = leave(() => reject(signal?.aborted ? signal.reason : overloaded()));
      const timer = setTimeout(giveUp, this.longestWaitMs);
      signal?.addEventListener("abort", giveUp);
      this.#waiting.add(enter);
    });
  }
}

function overloaded(): GistqlError {
  return new GistqlError("OVERLOADED", "Too many calls wait for the language model. Try again shortly.");
}
