import { addAbortListener } from "node:events";
import type { ResourceLimits } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import type { Tinypool } from "tinypool";
import { startDeadline, unlessAborted } from "./deadline.ts";
import { packageFile } from "./package-file.ts";

/** Tasks with one key go to one thread, which keeps something for them. */
export interface Affinity {
  key: string;
  /** How long to wait for that thread while it is busy, before another starts afresh. */
  maxWaitMs: number;
}

const IDLE_MS = 30_000;
const MAX_KEYS = 1000;

/**
 * Threads that run a file of the package, as many as there are calls at once. They end when they have been idle. Each
 * has a Tinypool of its own, since a shared one can hand a waiting task to a thread that is being stopped.
 */
export class ThreadPool {
  /** Each thread, with the end of its latest task. */
  readonly #all = new Map<Tinypool, Promise<unknown>>();
  readonly #idle: Tinypool[] = [];
  readonly #byKey = new LRUCache<string, Tinypool>({ max: MAX_KEYS });
  #isClosed = false;

  constructor(
    private readonly file: string,
    private readonly options: { resourceLimits?: ResourceLimits; idleTimeout?: number } = {},
  ) {}

  /** Once `stop` aborts, the thread is ended in the middle of its work, and the call fails with the signal's reason. */
  async run<Reply>(task: unknown, stop?: AbortSignal, affinity?: Affinity): Promise<Reply> {
    const { Tinypool } = await import("tinypool");
    const preferred = affinity && (await this.#threadFor(affinity, stop));
    stop?.throwIfAborted();
    if (this.#isClosed) throw new Error("a task came after its threads were closed");
    const thread =
      this.#idle.splice(preferred ? this.#idle.indexOf(preferred) : -1, 1).at(0) ??
      new Tinypool({
        filename: packageFile(this.file),
        minThreads: 0,
        maxThreads: 1,
        idleTimeout: IDLE_MS,
        execArgv: [],
        // A thread that waits on an atomic runs no timers.
        useAtomics: false,
        ...this.options,
      })
        // A task hears of its own thread's failure. One between tasks only ends the thread, and the next task starts another.
        .on("error", () => {});
    if (affinity) this.#byKey.set(affinity.key, thread);
    const reply = this.#runOn<Reply>(thread, task, stop);
    this.#all.set(
      thread,
      reply.catch(() => {}),
    );
    return reply;
  }

  /** Whether a thread that is still alive has had a task with this key. */
  hasThreadFor(key: string): boolean {
    return Boolean(this.#byKey.get(key)?.threads.length);
  }

  /** Gives a task to every live thread, after the one that it is on. Nobody waits for the replies. */
  broadcast(task: unknown): void {
    for (const thread of this.#all.keys()) if (thread.threads.length > 0) thread.run(task).catch(() => {});
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#all.keys()].map((thread) => this.#end(thread)));
  }

  async #threadFor({ key, maxWaitMs }: Affinity, stop?: AbortSignal): Promise<Tinypool | undefined> {
    const thread = this.#byKey.get(key);
    const latest = thread && !this.#idle.includes(thread) && this.#all.get(thread);
    if (latest) {
      const deadline = startDeadline(maxWaitMs, stop);
      await unlessAborted(latest, deadline.signal).catch(() => {});
      deadline.clear();
    }
    return thread;
  }

  async #runOn<Reply>(thread: Tinypool, task: unknown, stop?: AbortSignal): Promise<Reply> {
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

  #end(thread: Tinypool): Promise<void> {
    this.#all.delete(thread);
    return thread.destroy();
  }
}
