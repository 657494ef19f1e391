import type { Sources } from "../engine/sources.ts";
import { analyze } from "../summarize/cluster.ts";
import { sum } from "../summarize/math.ts";
import { joinSentences, present } from "../summarize/presentation.ts";
import { type Case, sentencesOf } from "./cases.ts";
import type { Dataset } from "./dataset.ts";
import { estimateFor } from "./estimate.ts";
import { startExperiments } from "./experiments/run.ts";
import { blame } from "./lines.ts";
import type { LlmRecord } from "./llm/findings.ts";
import type { Panel } from "./llm/panel.ts";
import { measureSummaries, type NamedSummary } from "./measure-summaries.ts";
import { summaryFrom } from "./outside-system.ts";
import type { Plan, Watcher } from "./plan.ts";
import type { FileResults, Sample } from "./results.ts";
import { createScorer } from "./rouge/scorer.ts";
import { type Measures, standingsOf, tallyFile } from "./standings.ts";
import { type Contender, createTrial, type Trial } from "./trial.ts";

/** The first few, so that nobody chooses them. */
const SAMPLES = 3;

function namedSummary(name: Contender, { cluster, picksOf }: Trial): NamedSummary {
  const { picks } = present(cluster, picksOf(name), "READING");
  return {
    name,
    sentences: picks.map(({ text }) => text),
    originals: picks.map(({ index }) => cluster.sentences[index].text),
  };
}

/** Goes through a file twice, for its parameters and then for its scores, with one cluster's vectors in hand at a time. */
export async function runDataset(dataset: Dataset, plan: Plan, sources: Sources, watcher: Watcher, panel?: Panel) {
  const { name, cases, encoder, judge } = dataset;
  const parameters = await estimateFor(dataset, sources, watcher);
  const runs = dataset.protocols.map((entry) => ({
    ...entry,
    measures: [] as Measures[],
    record: { picks: [], bouts: [] } as LlmRecord,
    experiments: startExperiments(plan, entry.protocol.unit, { sources, encoder }),
  }));
  const samples: Sample[] = [];

  async function runCase({ id, language, references, source: unencoded }: Case, at: number): Promise<void> {
    const source = encoder ? await sources.encode(encoder, unencoded) : unencoded;
    const shared = { source, cluster: analyze(source), scorer: createScorer(references, language), parameters };
    for (const run of runs) {
      const trial = createTrial({ ...shared, protocol: run.protocol, seed: plan.seed });
      const summaries: NamedSummary[] = [
        ...plan.methods.map((name) => namedSummary(name, trial)),
        ...run.systems.map(({ name, answers }) => ({ name, sentences: summaryFrom(answers[at], trial) })),
      ];
      if (panel) summaries.push(...(await panel.observe(trial, summaries, run.record)));
      const measures = await measureSummaries(summaries, trial, language, judge, sources);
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
