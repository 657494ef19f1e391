// The entry point of the threads that take heavy tasks.
import { type ErrorCode, GistqlError } from "../../lib/errors.ts";
import { splitDocument, type Unsplit } from "../../text/split-document.ts";
import { AnalysisCache, type TaskOrder } from "./analysis-cache.ts";

export type ThreadOrder = TaskOrder | { split: Unsplit[] } | { forget: string | undefined };

/** An error's class does not survive the trip between threads. */
export type ThreadReply = { value: unknown } | { code: ErrorCode; problem: string; field?: string } | undefined;

const MAX_BYTES = 256 * 2 ** 20;
const analyses = new AnalysisCache(MAX_BYTES);

export default function perform(order: ThreadOrder): ThreadReply {
  try {
    if ("split" in order) return { value: order.split.map(splitDocument) };
    return "forget" in order ? void analyses.forget(order.forget) : analyses.perform(order);
  } catch (error) {
    if (!(error instanceof GistqlError)) throw error;
    return { code: error.code, problem: error.problem, field: error.field };
  }
}
