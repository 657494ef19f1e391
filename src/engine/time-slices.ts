import { setImmediate } from "node:timers/promises";

const SLICE_MS = 25;

/** Runs work at once, unless earlier work has filled this turn of the event loop. It then waits for another. */
export class TimeSlices {
  #spent = 0;
  #nextTurn?: Promise<void>;

  async run<Result>(work: () => Result): Promise<Result> {
    while (this.#spent >= SLICE_MS) await this.#nextTurn;
    this.#nextTurn ??= setImmediate().then(() => {
      this.#spent = 0;
      this.#nextTurn = undefined;
    });
    const started = performance.now();
    try {
      return work();
    } finally {
      this.#spent += performance.now() - started;
    }
  }
}
