import { availableParallelism } from "node:os";
import { Tinypool } from "tinypool";
import { GistqlError } from "../errors.ts";
import { packageFile } from "../package-file.ts";
import { FileReader } from "./file-reader.ts";
import type { TaskOrder, TaskReply } from "./task-worker.ts";
import { type Tasks, tasks } from "./tasks.ts";

const IDLE_MS = 30_000;

/** Runs light tasks at once, and heavy ones on other threads so that the server goes on answering. */
export class TaskRunner {
  readonly files = new FileReader();
  #pool?: Tinypool;

  async run<Name extends keyof Tasks>(
    isHeavy: boolean,
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<ReturnType<Tasks[Name]>> {
    if (!isHeavy) return Reflect.apply(tasks[name], tasks, args);
    this.#pool ??= new Tinypool({
      filename: packageFile("dist/engine/task-worker.js"),
      minThreads: 0,
      maxThreads: Math.max(2, availableParallelism()),
      idleTimeout: IDLE_MS,
      execArgv: [],
    });
    const reply: TaskReply = await this.#pool.run({ name, args } satisfies TaskOrder);
    if ("code" in reply) throw new GistqlError(reply.code, reply.problem, reply.field);
    return reply.value as ReturnType<Tasks[Name]>;
  }

  async close(): Promise<void> {
    await Promise.all([this.#pool?.destroy(), this.files.close()]);
  }
}
