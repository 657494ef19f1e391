import { METHODS } from "../summarize/methods/index.ts";
import type { Note } from "../summarize/selection.ts";
import { comparisonsIn } from "../summarize/workload.ts";
import { choicesIn } from "./choices.ts";
import { sourceFor } from "./encode-source.ts";
import type { Plan } from "./options.ts";
import { estimateFor } from "./parameters.ts";
import type { Subject } from "./subject.ts";
import { Summary } from "./summary.ts";
import type { Job } from "./tasks.ts";
import type { Embedded } from "./vector-cache.ts";

/** Up to these sizes a selection takes some tens of milliseconds at most. */
const LIGHT = { sentences: 400, sentencesInSets: 15, setSize: 4 };

export async function summarizeSubject(subject: Subject, plan: Plan): Promise<Summary> {
  const started = performance.now();

  const { method, budget, seed, minRelevance } = plan;
  subject.services.caller?.admitSearch(comparisonsIn(subject.texts.length, method, budget));
  const choices = choicesIn(subject, plan);
  const { source, embedded } = await sourceFor(subject, plan, choices);
  const estimate = estimateFor(subject, plan, source.shortlist ? undefined : source.vectors);

  const job: Job = { source, request: { method, budget, parameters: estimate, seed, minRelevance, ...choices } };
  const isHeavy = isHeavyWork(subject.texts.length, plan);
  const outcome = await subject.run(isHeavy, "select", job, plan.order);

  const notes = [...outcome.notes, ...truncationNotes(subject, embedded), ...pendingNotes(subject, plan)];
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

function truncationNotes({ model }: Subject, embedded?: Embedded): Note[] {
  const count = embedded?.embeddings.filter(({ truncated }) => truncated).length;
  if (!count) return [];
  const which = count === 1 ? "one text" : `${count} texts`;
  return [{ code: "TRUNCATED", message: `The encoder read only the first ${model.tokenLimit} tokens of ${which}.` }];
}

function pendingNotes({ corpus }: Subject, { method }: Plan): Note[] {
  if (!corpus?.pendingClusters || METHODS[method].parameters.length === 0) return [];
  const message = `The corpus's parameters do not include ${corpus.pendingClusters} of its clusters yet.`;
  return [{ code: "PARAMETERS_PENDING", message }];
}
