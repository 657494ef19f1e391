/** Lets so many pieces of work run at once. The rest wait, in the order in which they came. */
export class Places {
  readonly #waiting: (() => void)[] = [];
  #claimed = 0;

  constructor(private readonly count: number) {}

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#claimed++ >= this.count) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await work();
    } finally {
      this.#claimed--;
      this.#waiting.shift()?.();
    }
  }
}
