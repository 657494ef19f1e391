import { addAbortListener } from "node:events";
import { z } from "zod";
import { type Caller, callerUntil } from "../engine/caller.ts";
import { check } from "../engine/input.ts";
import { type LazyEngine, usesVectors } from "../engine/lazy-engine.ts";
import { METHOD_NAMES } from "../summarize/methods.ts";
import { documentsFrom } from "./inputs.ts";
import { offsetsSchema } from "./plain-documents.ts";
import { plainSummary } from "./plain-summaries.ts";
import type { Engine } from "./types/engine.ts";
import type { SummaryDetails } from "./types/requests.ts";

const detailsSchema = z
  .strictObject({
    candidates: z.boolean(),
    reasons: z.boolean(),
    features: z.boolean(),
    rationale: z.union(
      [z.boolean(), z.strictObject({ baseline: z.enum(METHOD_NAMES) })],
      "expected true or { baseline: a method }",
    ),
    review: z.boolean(),
    rankedSets: z.boolean(),
    documents: z.boolean(),
    language: z.string(),
    offsets: offsetsSchema,
    signal: z.instanceof(AbortSignal),
  })
  .partial();

export function checkDetails<Details extends SummaryDetails>(details?: Details): Details {
  return check(detailsSchema, details ?? {}, "details") as Details;
}

/** Fails as soon as the signal aborts, even while the work waits for something that others share, such as a download. */
export function untilAborted<Result>(
  signal: AbortSignal | undefined,
  work: (caller?: Caller) => Promise<Result>,
): Promise<Result> {
  if (!signal) return work();
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work(callerUntil(signal))
      .then(resolve, reject)
      .finally(() => listener[Symbol.dispose]());
  });
}

export function summarizeOver(engine: LazyEngine): Engine["summarize"] {
  return async (input, unchecked) => {
    const details = checkDetails(unchecked);
    const { features = false, rationale } = details;
    const withVectors = features || (typeof rationale === "object" && usesVectors(rationale.baseline));
    const documents = input?.documents && documentsFrom(input.documents);
    const documentIds = input?.documentIds as string[] | undefined;
    return untilAborted(details.signal, async (caller) =>
      plainSummary(await engine.summarize({ ...input, documents, documentIds }, withVectors, caller), details),
    );
  };
}
