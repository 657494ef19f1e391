import { setImmediate } from "node:timers/promises";

const SLICE_MS = 5;

/** As Array.map, but other requests get the event loop every few milliseconds. */
export async function mapInSlices<Item, Result>(
  items: Item[],
  map: (item: Item, at: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let sliceStarted = performance.now();
  for (const [at, item] of items.entries()) {
    results.push(map(item, at));
    if (performance.now() - sliceStarted > SLICE_MS) {
      await setImmediate();
      sliceStarted = performance.now();
    }
  }
  return results;
}

const TURN_MS = 25;

/** Runs work at once, unless earlier work has filled this turn of the event loop. It then waits for another. */
export class TimeSlices {
  #spent = 0;
  #nextTurn?: Promise<void>;

  async run<Result>(work: () => Result): Promise<Result> {
    while (this.#spent >= TURN_MS) await this.#nextTurn;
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
