// The entry point of the threads that take heavy tasks.
import { type ErrorCode, GistqlError } from "../../lib/errors.ts";
import { type Tasks, tasks } from "./tasks.ts";

export interface TaskOrder {
  name: keyof Tasks;
  args: unknown[];
}

/** An error's class does not survive the trip between threads. */
export type TaskReply = { value: unknown } | { code: ErrorCode; problem: string; field?: string };

export default function perform({ name, args }: TaskOrder): TaskReply {
  try {
    return { value: Reflect.apply(tasks[name], tasks, args) };
  } catch (error) {
    if (!(error instanceof GistqlError)) throw error;
    return { code: error.code, problem: error.problem, field: error.field };
  }
}
