import { z } from "zod";
import { type Caller, callerUntil } from "../engine/caller.ts";
import type { Engine as Inner } from "../engine/engine.ts";
import { check } from "../engine/input.ts";
import type { SummaryDetails } from "../engine/results.ts";
import { snapshot } from "../engine/snapshot.ts";
import { unlessAborted } from "../lib/deadline.ts";
import { METHOD_NAMES } from "../summarize/methods.ts";
import { documentsFrom, offsetsSchema } from "./inputs.ts";
import type { Engine } from "./types/engine.ts";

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
export async function untilAborted<Result>(
  signal: AbortSignal | undefined,
  work: (caller?: Caller) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  return unlessAborted(work(signal && callerUntil(signal)), signal);
}

export function summarizeOver(engine: Inner): Engine["summarize"] {
  return async (input, unchecked) => {
    const details = checkDetails(unchecked);
    const documents = input?.documents && documentsFrom(input.documents);
    const documentIds = input?.documentIds as string[] | undefined;
    return untilAborted(details.signal, async (caller) => {
      await engine.catchUp();
      return snapshot(await engine.summarize({ ...input, documents, documentIds }, caller), details);
    });
  };
}
