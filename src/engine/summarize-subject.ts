import { METHODS } from "../summarize/methods.ts";
import { comparisonsIn, mayBeRefused } from "../summarize/workload.ts";
import { choicesIn } from "./choices.ts";
import { sourceFor } from "./encode-source.ts";
import type { Plan } from "./options.ts";
import { estimateFor } from "./parameters.ts";
import type { Subject } from "./subject.ts";
import { subjectNotes } from "./subject-notes.ts";
import { Summary } from "./summary.ts";
import type { Job } from "./threads/tasks.ts";
import { withWordFallback } from "./word-fallback.ts";

/** Up to these sizes a selection takes some tens of milliseconds at most. */
const LIGHT = { sentences: 400, sentencesInSets: 15, setSize: 4 };

/** `methodField` is the input that named the method. */
export async function summarizeSubject(
  subject: Subject,
  asked: Plan,
  methodField = "options.method",
): Promise<Summary> {
  const started = performance.now();

  const { plan, notes: fallbackNotes } = withWordFallback(subject, asked, methodField);
  const { method, budget, seed, minRelevance, query } = plan;
  subject.services.caller?.admitSearch(comparisonsIn(subject.texts.length, method, budget));
  const choices = choicesIn(subject, plan);
  const isHeavy = isHeavyWork(subject.texts.length, plan);
  const unencoded: Job = {
    source: { ...subject.source, query: query ? { text: query } : undefined },
    request: { method, budget, parameters: estimateFor(subject, plan), seed, minRelevance, ...choices },
  };
  const { usesVectors } = METHODS[method];
  if (usesVectors && mayBeRefused(subject.texts.length, unencoded.request))
    await subject.run(isHeavy, "checkWorkload", unencoded);
  const { source, embedded } = await sourceFor(subject, plan, unencoded);
  const estimate = estimateFor(subject, plan, source.shortlist ? undefined : source.vectors);

  const job: Job = { source, request: { ...unencoded.request, parameters: estimate } };
  const outcome = await subject.run(isHeavy, "select", job, plan.order);

  const notes = [...fallbackNotes, ...outcome.notes, ...subjectNotes(subject, plan, embedded)];
  const usage = {
    encoded: embedded?.encoded ?? 0,
    cached: embedded?.cached ?? 0,
    milliseconds: performance.now() - started,
  };
  return new Summary({ ...outcome, subject, plan, job, isHeavy, estimate, notes, usage });
}

function isHeavyWork(sentences: number, { method, budget }: Plan): boolean {
  const ranksLargeSets = METHODS[method].ranksSets && (budget.unit !== "sentences" || budget.amount > LIGHT.setSize);
  return sentences > (ranksLargeSets ? LIGHT.sentencesInSets : LIGHT.sentences);
}
