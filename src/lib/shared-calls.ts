interface Call<Result> {
  result: Promise<Result>;
  ending: AbortController;
  waiters: number;
}

/** Those who want the same thing at once share one call, which ends when the last of them leaves. */
export class SharedCalls<Result> {
  readonly #calls = new Map<string, Call<Result>>();

  join(key: string, start: (signal: AbortSignal) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    const call = this.#calls.get(key) ?? this.#begin(key, start);
    call.waiters++;
    return new Promise((resolve, reject) => {
      const leave = () => {
        reject(signal?.reason);
        if (--call.waiters > 0) return;
        this.#forget(key, call.ending);
        call.ending.abort();
      };
      signal?.addEventListener("abort", leave);
      call.result.finally(() => signal?.removeEventListener("abort", leave)).then(resolve, reject);
    });
  }

  #begin(key: string, start: (signal: AbortSignal) => Promise<Result>): Call<Result> {
    const ending = new AbortController();
    const call = { ending, waiters: 0, result: start(ending.signal).finally(() => this.#forget(key, ending)) };
    this.#calls.set(key, call);
    return call;
  }

  /** A later call may have taken the key by now. */
  #forget(key: string, ending: AbortController): void {
    if (this.#calls.get(key)?.ending === ending) this.#calls.delete(key);
  }
}
