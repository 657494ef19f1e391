import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";
import { GistqlError } from "../errors.ts";
import { timed } from "../observe.ts";
import { packageFile } from "../package-file.ts";
import { FileReader } from "./file-reader.ts";
import type { TaskOrder, TaskReply } from "./task-worker.ts";
import { type Tasks, tasks } from "./tasks.ts";
import { TimeSlices } from "./time-slices.ts";

const IDLE_MS = 30_000;
/** Even on two cores, so that a report need not wait for two books to end. */
const LEAST_THREADS = 4;

/** Runs light tasks here, a few at a time, and heavy ones on other threads, so that the server goes on answering. */
export class TaskRunner {
  readonly files = new FileReader();
  readonly #slices = new TimeSlices();
  #pool?: Promise<Tinypool>;

  run<Name extends keyof Tasks>(
    isHeavy: boolean,
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>> {
    return timed(name, () =>
      isHeavy ? this.#runElsewhere({ name, args }) : this.#slices.run(() => Reflect.apply(tasks[name], tasks, args)),
    );
  }

  async close(): Promise<void> {
    await Promise.all([this.#pool?.then((pool) => pool.destroy()), this.files.close()]);
  }

  async #runElsewhere(order: TaskOrder): Promise<unknown> {
    this.#pool ??= openPool();
    const reply: TaskReply = await (await this.#pool).run(order);
    if ("code" in reply) throw new GistqlError(reply.code, reply.problem, reply.field);
    return reply.value;
  }
}

async function openPool(): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  return new Tinypool({
    filename: packageFile("dist/engine/task-worker.js"),
    minThreads: 0,
    maxThreads: Math.max(LEAST_THREADS, availableParallelism()),
    idleTimeout: IDLE_MS,
    execArgv: [],
  });
}
