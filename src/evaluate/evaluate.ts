import type { Engine, Steps } from "../engine/index.ts";
import { unique } from "../lib/collections.ts";
import { sum } from "../lib/math.ts";
import { analyze } from "../summarize/analysis/analysis.ts";
import { present } from "../summarize/presentation.ts";
import { joinSentences } from "../text/punctuation.ts";
import { RESAMPLES } from "./bootstrap.ts";
import { type Case, type Dataset, estimateFor, prepareDatasets, sentencesOf } from "./dataset.ts";
import { meanOfFindings, startExperiments } from "./experiments/run.ts";
import { blame } from "./input.ts";
import type { LlmRecord } from "./llm/findings.ts";
import { openPanel, type Panel } from "./llm/panel.ts";
import { type Measures, measureSummaries, type NamedSummary, standingsOf, tallyFile, tallyMean } from "./measures.ts";
import { summaryFrom } from "./outside-system.ts";
import type { Plan, Watcher } from "./plan.ts";
import type { FileResults, Outcome, Results, Sample } from "./results.ts";
import { createScorer } from "./rouge.ts";
import { type Contender, createTrial, type Trial } from "./trial.ts";

type FileRun = Awaited<ReturnType<typeof runDataset>>;

/** Scores the methods and outside systems against each file's references. */
export async function evaluate(engine: Engine, plan: Plan, watcher: Watcher): Promise<Results> {
  const panel = openPanel(plan, engine.reviewer);
  const runs: FileRun[] = [];
  for (const dataset of await prepareDatasets(engine, plan, watcher)) {
    runs.push(await runDataset(dataset, plan, engine.steps, watcher, panel));
  }
  return {
    seed: plan.seed,
    resamples: RESAMPLES,
    files: runs.map(({ results }) => results),
    mean: runs.length > 1 ? meanOver(runs, plan, panel) : undefined,
  };
}

function meanOver(runs: FileRun[], plan: Plan, panel?: Panel): Outcome {
  return {
    name: `Mean over ${runs.length} files`,
    protocols: plan.protocols.map((protocol, at) => {
      const files = runs.map(({ results }) => results.protocols[at]);
      const amounts = unique(files.map(({ amount }) => amount));
      return {
        protocol,
        amount: amounts.length === 1 ? amounts[0] : null,
        systems: standingsOf(tallyMean(runs.map(({ tallies }) => tallies[at]))),
        experiments: meanOfFindings(files.map(({ experiments }) => experiments)),
        llm: panel?.conclude(runs.map(({ records }) => records[at])),
      };
    }),
  };
}

/** The first few, so that nobody chooses them. */
const SAMPLES = 3;

function namedSummary(name: Contender, { analysis, picksOf }: Trial): NamedSummary {
  const { picks } = present(analysis, picksOf(name), "READING");
  return {
    name,
    sentences: picks.map(({ text }) => text),
    originals: picks.map(({ index }) => analysis.sentences[index].text),
  };
}

/** Goes through a file twice, for its parameters and then for its scores, with one cluster's vectors in hand at a time. */
async function runDataset(dataset: Dataset, plan: Plan, steps: Steps, watcher: Watcher, panel?: Panel) {
  const { name, cases, encoder, judge } = dataset;
  const parameters = await estimateFor(dataset, steps, watcher);
  const runs = dataset.protocols.map((entry) => ({
    ...entry,
    measures: [] as Measures[],
    record: { picks: [], bouts: [] } as LlmRecord,
    experiments: startExperiments(plan, entry.protocol.unit, { steps, encoder }),
  }));
  const samples: Sample[] = [];

  async function runCase({ id, language, references, source: unencoded }: Case, at: number): Promise<void> {
    const source = encoder ? await steps.encode(encoder, unencoded) : unencoded;
    const shared = { source, analysis: analyze(source), scorer: createScorer(references, language), parameters };
    for (const run of runs) {
      const trial = createTrial({ ...shared, protocol: run.protocol, seed: plan.seed });
      const summaries: NamedSummary[] = [
        ...plan.methods.map((name) => namedSummary(name, trial)),
        ...run.systems.map(({ name, answers }) => ({ name, sentences: summaryFrom(answers[at], trial) })),
      ];
      if (panel) summaries.push(...(await panel.observe(trial, summaries, run.record)));
      const measures = await measureSummaries(summaries, trial, language, judge, steps);
      run.measures.push(...measures);
      await run.experiments.observe(trial, at);
      if (at >= SAMPLES || run !== runs.at(-1)) continue;
      const scored = summaries.map((summary, place) => ({ ...summary, rouge1: measures[place].rouge.rouge1.f1 }));
      samples.push({
        id,
        language,
        protocol: run.protocol.unit,
        references: references.map(joinSentences),
        summaries: scored,
      });
    }
  }

  for (const [at, next] of cases.entries()) {
    await runCase(next, at).catch((error) => blame(next.line, error));
    watcher.onProgress(`Scoring ${name}`, at + 1, cases.length);
  }

  const tallies = runs.map(({ measures }) => tallyFile(measures, `${plan.seed} ${name}`));
  const results: FileResults = {
    name,
    path: dataset.path,
    clusters: cases.length,
    leftOut: dataset.leftOut,
    sentences: sum(cases.map(({ source }) => sentencesOf(source).length)),
    languages: dataset.languages,
    referenceWords: dataset.referenceWords,
    encoder: encoder?.name ?? null,
    judge: judge?.name ?? null,
    parameters,
    protocols: runs.map(({ protocol, experiments, record }, at) => ({
      protocol: protocol.unit,
      amount: protocol.amount,
      systems: standingsOf(tallies[at]),
      experiments: experiments.conclude(),
      llm: panel?.conclude([record]),
    })),
    samples,
  };
  return { results, tallies, records: runs.map(({ record }) => record) };
}
