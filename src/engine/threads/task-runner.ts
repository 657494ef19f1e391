import { randomUUID } from "node:crypto";
import { addAbortListener } from "node:events";
import { availableParallelism } from "node:os";
import { lazy } from "../../lib/collections.ts";
import { unlessAborted } from "../../lib/deadline.ts";
import { GistqlError } from "../../lib/errors.ts";
import { timed } from "../../lib/observe.ts";
import { Semaphore } from "../../lib/semaphore.ts";
import { type Affinity, ThreadPool } from "../../lib/thread-pool.ts";
import { TimeSlices } from "../../lib/yielding.ts";
import type { Source } from "../../summarize/analysis/source.ts";
import type { SelectionRequest } from "../../summarize/select.ts";
import { splitDocument, type Unsplit } from "../../text/split-document.ts";
import { KEPT_MS, type Memory } from "../memory.ts";
import { AnalysisCache, type TaskOrder } from "./analysis-cache.ts";
import { FileReader } from "./file-reader.ts";
import type { ThreadOrder, ThreadReply } from "./task-worker.ts";
import type { TaskArgs, TaskName, TaskResult } from "./tasks.ts";

/** A selection that tasks can be run on. */
export interface Target {
  /** Names the vectors and the query that `source` has. */
  variant: string;
  request: SelectionRequest;
  /** Called only if the thread has no analysis of it. */
  source(): Promise<Source>;
}

export type RunTask = <Name extends TaskName>(
  isHeavy: boolean,
  target: Target,
  name: Name,
  ...args: TaskArgs<Name>
) => Promise<TaskResult<Name>>;

type Performed = { value: unknown } | undefined;
type Order = Omit<TaskOrder, "key" | "isShared">;

/** At least four even on two cores, so that a report need not wait for two books to end. */
const THREADS = Math.max(4, availableParallelism());
const MAIN_THREAD_BYTES = 48 * 2 ** 20;
/** A few sentences can be heavy too, if they or their titles are very long. */
const MAX_LIGHT_CHARACTERS = 200_000;
/** About how fast a text is analyzed. A thread that has the analysis is waited for as long as that would take. */
const CHARACTERS_PER_MS = 2000;
const MAX_WAIT_MS = 1000;
/** How long a thread holds an analysis that may not be kept, in case its request has a further task. */
const BETWEEN_TASKS_MS = 250;

/**
 * Runs light tasks here, a few at a time, and heavy ones on other threads, so that the server goes on answering. Once
 * `left` aborts, a caller's waiting tasks are dropped, and those on other threads are stopped.
 */
export class TaskRunner {
  readonly files = new FileReader();
  readonly #analyses = new AnalysisCache(MAIN_THREAD_BYTES);
  readonly #slices = new TimeSlices();
  readonly #places = new Semaphore(THREADS);
  readonly #threads: ThreadPool;

  /** In the background even light tasks add up, so all go to other threads, which keep nothing. */
  constructor(private readonly isBackground = false) {
    this.#threads = new ThreadPool("dist/engine/threads/task-worker.js", isBackground ? {} : { idleTimeout: KEPT_MS });
  }

  split(documents: Unsplit[], isHeavy: boolean, left?: AbortSignal): Promise<ReturnType<typeof splitDocument>[]> {
    return timed("split", async () => {
      if (!isHeavy && !this.isBackground) return this.#runHere(() => documents.map(splitDocument), left);
      const performed = await this.#places.run(() => this.#runElsewhere({ split: documents }, left), left);
      return performed?.value as ReturnType<typeof splitDocument>[];
    });
  }

  /** Runs one request's tasks on a text, which share its analysis. `memory` may keep that and their results. */
  on(text: { key: string; characters: number }, memory: Memory, left?: AbortSignal): RunTask {
    const own = lazy(() => new AnalysisCache());
    const here = (order: Order) =>
      this.#runHere(() => {
        const isShared = memory.mayKeep();
        return (isShared ? this.#analyses : own()).perform({ ...order, key: text.key, isShared });
      }, left);
    const elsewhere = lazy(() => this.#onThread(text, memory, left));
    return (isHeavy, { variant, request, source }, name, ...args) => {
      const perform = isHeavy || text.characters > MAX_LIGHT_CHARACTERS || this.isBackground ? elsewhere() : here;
      const order = { name, args, variant, request };
      return memory.remember(`${text.key} ${JSON.stringify(order)}`, () =>
        timed(name, async () => {
          // A large source costs much to send, and may have to be encoded, so the thread is first asked without it.
          const performed = (await perform(order)) ?? (await perform({ ...order, source: await source() }));
          return performed?.value as TaskResult<typeof name>;
        }),
      );
    };
  }

  /** After a removal. A thread that is busy forgets once its task has ended. */
  forget(): void {
    this.#analyses.forget();
    this.#threads.broadcast({ forget: undefined } satisfies ThreadOrder);
  }

  async close(): Promise<void> {
    this.#analyses.forget();
    await Promise.all([this.#threads.close(), this.files.close()]);
  }

  /** The tasks take turns, since each that ran beside another would need a thread and an analysis of its own. */
  #onThread(text: { key: string; characters: number }, memory: Memory, left?: AbortSignal) {
    const turns = new Semaphore(1);
    const ownKey = randomUUID();
    const analysisMs = Math.min(text.characters / CHARACTERS_PER_MS, MAX_WAIT_MS);
    const release = () => this.#threads.broadcast({ forget: ownKey } satisfies ThreadOrder);
    let releasing: NodeJS.Timeout | undefined;

    const perform = async (order: Order): Promise<Performed> => {
      const isShared = memory.mayKeep();
      const key = isShared ? text.key : ownKey;
      if (!order.source && !this.#threads.hasThreadFor(key)) return undefined;
      // A page drops its request whenever a slider moves on. To stop the thread at once would lose the analysis.
      const stop = new AbortController();
      const listener =
        left && addAbortListener(left, () => setTimeout(() => stop.abort(), isShared ? analysisMs : 0).unref());
      clearTimeout(releasing);
      try {
        return await this.#runElsewhere({ ...order, key, isShared }, stop.signal, { key, maxWaitMs: analysisMs });
      } finally {
        listener?.[Symbol.dispose]();
        if (!isShared) releasing = setTimeout(release, BETWEEN_TASKS_MS).unref();
        // A removal may have been broadcast before this task reached its thread.
        else if (!memory.mayKeep()) this.forget();
      }
    };
    return (order: Order) =>
      unlessAborted(
        turns.run(() => this.#places.run(() => perform(order), left), left),
        left,
      );
  }

  #runHere<Result>(work: () => Result, left?: AbortSignal): Promise<Result> {
    return this.#slices.run(() => {
      left?.throwIfAborted();
      return work();
    });
  }

  async #runElsewhere(order: ThreadOrder, stop?: AbortSignal, affinity?: Affinity): Promise<Performed> {
    const reply = await this.#threads.run<ThreadReply>(order, stop, affinity);
    if (reply && "code" in reply) throw new GistqlError(reply.code, reply.problem, reply.field);
    return reply;
  }
}
