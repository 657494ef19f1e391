import { availableParallelism } from "node:os";
import { GistqlError } from "../../lib/errors.ts";
import { timed } from "../../lib/observe.ts";
import { Semaphore } from "../../lib/semaphore.ts";
import { ThreadPool } from "../../lib/thread-pool.ts";
import { TimeSlices } from "../../lib/yielding.ts";
import { FileReader } from "./file-reader.ts";
import type { TaskOrder, TaskReply } from "./task-worker.ts";
import { type Tasks, tasks } from "./tasks.ts";

/** At least four even on two cores, so that a report need not wait for two books to end. */
const THREADS = Math.max(4, availableParallelism());

export type RunTask = <Name extends keyof Tasks>(
  isHeavy: boolean,
  name: Name,
  ...args: Parameters<Tasks[Name]>
) => Promise<ReturnType<Tasks[Name]>>;

/** Runs light tasks here, a few at a time, and heavy ones on other threads, so that the server goes on answering. */
export class TaskRunner {
  readonly files = new FileReader();
  readonly #slices = new TimeSlices();
  readonly #places = new Semaphore(THREADS);
  readonly #threads = new ThreadPool("dist/engine/threads/task-worker.js");

  constructor(private readonly options = { isAllHeavy: false }) {}

  /** Runs tasks until their caller leaves. Its waiting tasks are then dropped, and those on other threads stopped. */
  until(left?: AbortSignal): RunTask {
    return (isHeavy, name, ...args) => {
      const isElsewhere = isHeavy || this.options.isAllHeavy;
      const begin = async () => {
        left?.throwIfAborted();
        return isElsewhere ? this.#runElsewhere({ name, args }, left) : Reflect.apply(tasks[name], tasks, args);
      };
      return timed(name, () => (isElsewhere ? this.#places.run(begin, left) : this.#slices.run(begin)));
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.#threads.close(), this.files.close()]);
  }

  async #runElsewhere(order: TaskOrder, left?: AbortSignal): Promise<unknown> {
    const reply = await this.#threads.run<TaskReply>(order, left);
    if ("code" in reply) throw new GistqlError(reply.code, reply.problem, reply.field);
    return reply.value;
  }
}
