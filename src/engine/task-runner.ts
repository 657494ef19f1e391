import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";
import { GistqlError } from "../errors.ts";
import { timed } from "../observe.ts";
import { Places } from "../places.ts";
import { FileReader } from "./file-reader.ts";
import type { TaskOrder, TaskReply } from "./task-worker.ts";
import { type Tasks, tasks } from "./tasks.ts";
import { openThreadPool } from "./thread-pool.ts";
import { TimeSlices } from "./time-slices.ts";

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
  /** The pool could drop tasks itself, but stopping its threads strands the tasks that wait for them. */
  readonly #places = new Places(THREADS);
  #pool?: Promise<Tinypool>;

  constructor(private readonly options = { isAllHeavy: false }) {}

  run<Name extends keyof Tasks>(isHeavy: boolean, name: Name, ...args: Parameters<Tasks[Name]>) {
    return this.until()(isHeavy, name, ...args);
  }

  /** The same for a caller who may leave. Its tasks that have not begun are then dropped. */
  until(left?: AbortSignal): RunTask {
    return (isHeavy, name, ...args) => {
      const isElsewhere = isHeavy || this.options.isAllHeavy;
      const begin = async () => {
        left?.throwIfAborted();
        return isElsewhere ? this.#runElsewhere({ name, args }) : Reflect.apply(tasks[name], tasks, args);
      };
      return timed(name, () => (isElsewhere ? this.#places : this.#slices).run(begin));
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.#pool?.then((pool) => pool.destroy()), this.files.close()]);
  }

  async #runElsewhere(order: TaskOrder): Promise<unknown> {
    this.#pool ??= openThreadPool("dist/engine/task-worker.js", THREADS);
    const reply: TaskReply = await (await this.#pool).run(order);
    if ("code" in reply) throw new GistqlError(reply.code, reply.problem, reply.field);
    return reply.value;
  }
}
