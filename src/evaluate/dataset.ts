import { parse } from "node:path";
import type { EncoderModel, Engine, Steps } from "../engine/index.ts";
import { defaultModelFor, findModel, MULTILINGUAL_MODEL } from "../engine/index.ts";
import { unique } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import { mean, sum } from "../lib/math.ts";
import type { Source } from "../summarize/analysis/source.ts";
import { METHODS } from "../summarize/methods.ts";
import { clusterStatistics, estimateParameters, mapStatistics, type Statistics } from "../summarize/parameters.ts";
import { normalize } from "../text/normalize.ts";
import { splitSentences } from "../text/sentences/split.ts";
import { countWords } from "../text/words.ts";
import { EXPERIMENTS } from "./experiments/index.ts";
import { blame, type Entry } from "./input.ts";
import { type Answer, answersFor } from "./outside-system.ts";
import type { FilePlan, Plan, Watcher } from "./plan.ts";
import type { Protocol } from "./trial.ts";

/** A file, ready to be run. */
export interface Dataset {
  name: string;
  path: string;
  cases: Case[];
  leftOut: number;
  languages: string[];
  referenceWords: number;
  encoder?: EncoderModel;
  judge?: EncoderModel;
  /** Each with the outside systems that take part in it, and their answers case by case. */
  protocols: { protocol: Protocol; systems: { name: string; answers: Answer[] }[] }[];
}

/** Finds whatever is wrong with any file before the first is encoded. */
export async function prepareDatasets(engine: Engine, plan: Plan, watcher: Watcher): Promise<Dataset[]> {
  const datasets: Dataset[] = [];
  for (const file of plan.files) {
    const cases = await casesOf(file.entries, engine.steps);
    const why = file.entries.length > 0 ? `no cluster has ${MIN_SENTENCES} sentences` : "--skip leaves no cluster";
    if (cases.length > 0) datasets.push(datasetOf(await engine.encoders(), plan, file, cases));
    else watcher.onNotice(`Leaving out ${file.path}: ${why}.`);
  }
  if (datasets.length === 0) throw new GistqlError("BAD_USER_INPUT", "There is no cluster to evaluate.");

  const takingPart = datasets.flatMap(({ protocols }) => protocols.flatMap(({ systems }) => systems));
  const idle = plan.systems.find(({ name }) => !takingPart.some((system) => system.name === name));
  if (idle)
    throw new GistqlError("BAD_USER_INPUT", `no line of ${idle.name} is for these files and protocols`, "--system");
  return datasets;
}

function datasetOf(models: readonly EncoderModel[], plan: Plan, file: FilePlan, cases: Case[]): Dataset {
  const { path } = file;
  const { name } = parse(path);
  const hasNamesake = plan.files.some((other) => other !== file && parse(other.path).name === name);
  const languages = unique(cases.flatMap(({ source }) => source.documents.map(({ language }) => language)));
  const referenceWords = mean(
    cases.map(({ references }) => mean(references.map((parts) => countWords(parts.join(" "))))),
  );
  const amounts = { sentences: plan.sentences, words: file.words ?? Math.round(referenceWords) };
  return {
    name: hasNamesake ? path : name,
    path,
    cases,
    leftOut: file.entries.length - cases.length,
    languages,
    referenceWords,
    ...chooseModels(models, plan, file, languages),
    protocols: plan.protocols.map((unit) => ({
      protocol: { unit, amount: amounts[unit] },
      systems: plan.systems.flatMap((system) => {
        const answers = answersFor(system, path, unit, cases);
        return answers ? { name: system.name, answers } : [];
      }),
    })),
  };
}

/** A cluster to be evaluated. It holds no vectors: those are read from the cache while they are needed. */
export interface Case {
  id: string;
  line: string;
  /** That of its longest document. */
  language: string;
  source: Source;
  /** Each as its sentences. */
  references: string[][];
}

/** With fewer, every method gives the whole text as its three sentences. */
export const MIN_SENTENCES = 4;

/** Splits the entries as the API would, and leaves out those that are too short. */
export async function casesOf(entries: Entry[], steps: Steps): Promise<Case[]> {
  const cases: Case[] = [];
  for (const { id, line, documents, references } of entries) {
    const source = await steps.split(documents).catch((error) => blame(line, error));
    if (sentencesOf(source).length < MIN_SENTENCES) continue;
    const { language } = source.documents.reduce((a, b) => (b.sentences.length > a.sentences.length ? b : a));
    cases.push({ id, line, language, source, references: references.map((text) => splitReference(text, language)) });
  }
  return cases;
}

export function sentencesOf({ documents }: Source): string[] {
  return documents.flatMap(({ sentences }) => sentences);
}

export function splitReference(text: string, language: string): string[] {
  return splitSentences(text, language).map(({ start, end }) => normalize(text.slice(start, end)));
}

const SECOND_MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2";

/** The methods' encoder, if any is needed or named, and another to judge repeats. */
function chooseModels(
  models: readonly EncoderModel[],
  plan: Plan,
  file: FilePlan,
  languages: string[],
): { encoder?: EncoderModel; judge?: EncoderModel } {
  const model = findModel(models, file.encoder ?? defaultModelFor(languages), "--encoder");
  const encoder = file.encoder || needsVectors(plan) ? model : undefined;
  if (plan.judge === "none") return { encoder };
  // It does not depend on the methods asked for, so that figures from different runs compare.
  const other = model.name === MULTILINGUAL_MODEL ? SECOND_MULTILINGUAL_MODEL : MULTILINGUAL_MODEL;
  const judge = findModel(models, plan.judge ?? other, "--judge");
  if (judge === encoder) {
    throw new GistqlError(
      "BAD_USER_INPUT",
      `the methods use ${judge.name} on ${file.path}, so it cannot also judge them; name another, or none`,
      "--judge",
    );
  }
  return { encoder, judge };
}

function needsVectors({ methods, experiments }: Plan): boolean {
  return (
    methods.some((name) => name !== "ORACLE" && METHODS[name].usesVectors) ||
    experiments.some((name) => EXPERIMENTS[name].usesVectors)
  );
}

export type Estimate = ReturnType<typeof estimateParameters>;

/** β, γ and λ as a corpus of these clusters would have them, or the prior's where there is no encoder. */
export async function estimateFor(
  { name, cases, encoder }: Dataset,
  steps: Steps,
  watcher: Watcher,
): Promise<Estimate> {
  const rows: Statistics[] = [];
  for (let at = 0; encoder && at < cases.length; at++) {
    const statistics = clusterStatistics(await steps.embed(encoder, sentencesOf(cases[at].source)));
    if (statistics) rows.push(statistics);
    watcher.onProgress(`Encoding ${name}`, at + 1, cases.length);
  }
  const sums = mapStatistics((statistic) => sum(rows.map((row) => row[statistic])));
  return estimateParameters({ clusters: rows.length, sums }, encoder?.poolSimilarityPrior);
}
