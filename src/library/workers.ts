import type { Store } from "../engine/index.ts";
import { messageOf } from "../lib/errors.ts";

/** The job workers that a library's engine runs. They must end before its database closes. */
export class Workers {
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<void>>();

  constructor(private readonly onNotice: (text: string) => void) {}

  async run(store: Store, signal?: AbortSignal): Promise<void> {
    const stopping = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    const onFault = (fault: unknown) => this.onNotice(`A job's step failed: ${messageOf(fault)}`);
    const worker = import("../engine/jobs/worker.ts").then(({ runWorker }) => runWorker(store, stopping, onFault));
    this.#running.add(worker);
    await worker.finally(() => this.#running.delete(worker));
  }

  /** Returns a function that stops the worker. */
  start(store: Store): () => Promise<void> {
    const stopping = new AbortController();
    const worker = this.run(store, stopping.signal);
    return () => {
      stopping.abort();
      return worker;
    };
  }

  async stop(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#running);
  }
}
