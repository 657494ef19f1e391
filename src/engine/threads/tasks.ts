// The pure work whose cost grows with the input. Each task takes and returns plain data, and so can run on any thread.

import { explain, nearMisses } from "../../explain/decisions.ts";
import { compare, evidenceFor } from "../../explain/evidence.ts";
import { getOrCreate, lazy, unique } from "../../lib/collections.ts";
import { analyze } from "../../summarize/analysis/analysis.ts";
import { centralityIn } from "../../summarize/analysis/semantic.ts";
import { leadInsOf } from "../../summarize/analysis/sentences.ts";
import type { Source } from "../../summarize/analysis/source.ts";
import { budgetFor, ONE_SENTENCE } from "../../summarize/budget.ts";
import { shortlistOf } from "../../summarize/coverage/shortlist.ts";
import { prune } from "../../summarize/hybrid/score.ts";
import { present, type SentenceOrder } from "../../summarize/presentation.ts";
import { competitorsIn, type SelectionRequest, select } from "../../summarize/select.ts";
import { checkWorkload } from "../../summarize/workload.ts";
import { splitDocument, type Unsplit } from "../../text/split-document.ts";

export interface Job {
  source: Source;
  request: SelectionRequest;
}

// Tasks that stay on one thread share what the first of them computed.
const analyses = new WeakMap<Job, ReturnType<typeof begin>>();

function begin({ source, request }: Job) {
  const analysis = analyze(source);
  return { analysis, selection: lazy(() => select(analysis, request)) };
}

function analysisOf(job: Job) {
  return getOrCreate(analyses, job, () => begin(job));
}

export const tasks = {
  split(documents: Unsplit[]) {
    return documents.map(splitDocument);
  },

  checkWorkload(job: Job) {
    checkWorkload(analysisOf(job).analysis, job.request);
  },

  shortlist(job: Job) {
    return shortlistOf(analysisOf(job).analysis, job.request);
  },

  select(job: Job, order: SentenceOrder) {
    const { analysis, selection } = analysisOf(job);
    const { rankedSets, notes = [] } = selection();
    const { text, picks } = present(analysis, selection(), order);
    return {
      text,
      picks: picks.map(({ index, text }) => ({ ...explain(analysis, selection(), index), text })),
      /** The sentences that the text quotes besides. */
      leadIns: unique(picks.flatMap(({ index }) => leadInsOf(analysis.sentences, index))),
      rankedSets,
      notes,
    };
  },

  /** As JSON, which the main thread can read a little at a time. It would have to take in objects all at once. */
  explain(job: Job, indices: number[]) {
    const { analysis, selection } = analysisOf(job);
    return indices.map((index) => JSON.stringify(explain(analysis, selection(), index)));
  },

  wordFeatures(job: Job) {
    const { analysis } = analysisOf(job);
    const { lexical, support, title } = analysis.lexical();
    const position = analysis.sentences.map(({ position }) => position);
    return { position, lexical, support, title, query: analysis.relevance()?.own };
  },

  vectorFeatures(job: Job) {
    const { analysis } = analysisOf(job);
    const { budget, pinned } = job.request;
    const pool = prune(competitorsIn(analysis, job.request), budgetFor(analysis, budget), pinned);
    const centrality = centralityIn(pool.length > 0 ? pool : prune(analysis, ONE_SENTENCE), analysis.vectors());
    const ofEncoded = (valueAt: (index: number) => number) =>
      analysis.sentences.map((_, index) => (analysis.isEncoded(index) ? valueAt(index) : null));
    return { semantic: ofEncoded((index) => analysis.semantic()[index]), centrality: ofEncoded(centrality) };
  },

  evidence(job: Job) {
    const { analysis, selection } = analysisOf(job);
    return { ofPicks: evidenceFor(analysis, job.request, selection()), nearMisses: nearMisses(analysis, selection()) };
  },

  compare(job: Job, picks: number[], others: number[]) {
    return compare(analysisOf(job).analysis, job.request, picks, others);
  },
};

export type Tasks = typeof tasks;
