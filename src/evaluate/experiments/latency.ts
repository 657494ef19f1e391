import { analyze } from "../../summarize/analysis/analysis.ts";
import { METHODS } from "../../summarize/methods.ts";
import { pickUnder, summaryOf, type Trial } from "../trial.ts";
import type { Context, Experiment, Row } from "./experiment.ts";

/** Timing repeats work that is otherwise shared or cached, so only a file's first clusters are timed. */
export const TIMED_CLUSTERS = 10;
const TIMED_SENTENCES = 32;

/** What each method costs on one cluster, from split sentences to picks, beside its ROUGE-1. */
export const latency: Experiment = {
  usesVectors: false,
  prefers: "words",
  async observe(trial, context) {
    const isTimed = context.at < TIMED_CLUSTERS;
    const encodingMs = isTimed ? await timeEncoding(trial, context) : 0;
    return context.methods.map((method): Row => {
      const rouge1 = trial.scorer.scoreGrams(summaryOf(trial.analysis, trial.picksOf(method))).rouge1.f1;
      if (!isTimed) return { method, rouge1 };
      const started = performance.now();
      pickUnder(analyze(trial.source), method, trial);
      const selectionMs = performance.now() - started;
      return { method, rouge1, selectionMs, encodingMs: METHODS[method].usesVectors ? encodingMs : 0 };
    });
  },
};

/** Encodes an even sample of the sentences past the cache, and scales the time up to all of them. */
async function timeEncoding({ analysis: { sentences } }: Trial, { encoder, steps }: Context): Promise<number> {
  if (!encoder) return 0;
  const step = Math.ceil(sentences.length / TIMED_SENTENCES);
  const sample = sentences.filter((_, index) => index % step === 0).map(({ text }) => text);
  return ((await steps.timeEncoding(encoder, sample)) * sentences.length) / sample.length;
}
