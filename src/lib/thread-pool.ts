import { addAbortListener } from "node:events";
import type { ResourceLimits } from "node:worker_threads";
import type { Tinypool } from "tinypool";
import { packageFile } from "./package-file.ts";

const IDLE_MS = 30_000;

/**
 * Threads that run a file of the package, as many as there are calls at once. They end when they have been idle. Each
 * has a Tinypool of its own, since a shared one can hand a waiting task to a thread that is being stopped.
 */
export class ThreadPool {
  readonly #all = new Set<Tinypool>();
  readonly #idle: Tinypool[] = [];
  #isClosed = false;

  constructor(
    private readonly file: string,
    private readonly resourceLimits?: ResourceLimits,
  ) {}

  /** Once `stop` aborts, the thread is ended in the middle of its work, and the call fails with the signal's reason. */
  async run<Reply>(task: unknown, stop?: AbortSignal): Promise<Reply> {
    const { Tinypool } = await import("tinypool");
    stop?.throwIfAborted();
    if (this.#isClosed) throw new Error("a task came after its threads were closed");
    const thread =
      this.#idle.pop() ??
      new Tinypool({
        filename: packageFile(this.file),
        minThreads: 0,
        maxThreads: 1,
        idleTimeout: IDLE_MS,
        execArgv: [],
        resourceLimits: this.resourceLimits,
      });
    this.#all.add(thread);
    const listener = stop && addAbortListener(stop, () => this.#end(thread));
    try {
      return await thread.run(task);
    } catch (error) {
      stop?.throwIfAborted();
      throw error;
    } finally {
      listener?.[Symbol.dispose]();
      if (this.#all.has(thread)) this.#idle.push(thread);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#all].map((thread) => this.#end(thread)));
  }

  #end(thread: Tinypool): Promise<void> {
    this.#all.delete(thread);
    return thread.destroy();
  }
}
