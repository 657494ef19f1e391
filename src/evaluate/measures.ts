import type { EncoderModel, Steps } from "../engine/index.ts";
import { getOrCreate, groupBy, unique } from "../lib/collections.ts";
import { dot, mean, share, sum, type Vector } from "../lib/math.ts";
import type { Source } from "../summarize/analysis/source.ts";
import { primaryLanguage } from "../text/languages/index.ts";
import { hasUnbalancedQuotes } from "../text/quotations.ts";
import { countWords, scoringWords } from "../text/words.ts";
import { type Interval, intervalOf, meanOfResampled, type Resampled, resample } from "./bootstrap.ts";
import { mapVariants, meanOverlap, type Rouge, VARIANTS, type Variant } from "./rouge.ts";
import type { Trial } from "./trial.ts";

export interface NamedSummary {
  name: string;
  sentences: string[];
  /** The same as the source has them, where they may have been compressed. */
  originals?: string[];
}

export async function measureSummaries(
  summaries: NamedSummary[],
  { source, scorer, protocol }: Trial,
  language: string,
  judge: EncoderModel | undefined,
  steps: Steps,
): Promise<Measures[]> {
  const countFlaws = createFlawCounter(source, language);
  const repeats =
    judge &&
    (await findRepeats(
      summaries.map(({ sentences }) => sentences),
      judge,
      steps,
    ));
  return summaries.map(({ name, sentences, originals }, at) => {
    const length = { words: countWords(sentences.join(" ")), sentences: sentences.length };
    return {
      name,
      rouge: scorer.score(sentences),
      ...length,
      overBudget: Number(length[protocol.unit] > protocol.amount),
      repeats: repeats ? Number(repeats[at]) : null,
      ...countFlaws(sentences, originals),
    };
  });
}

// The word lists and the fragment rule repeat ones that the methods use, on purpose: a measure must stay put while a method is tuned.

const FLAWS = ["dangling", "stranded", "unbalanced", "fragments"] as const;
type Flaws = Record<(typeof FLAWS)[number], number>;

const DANGLING = new Map([
  ["en", "he she it they this that these those but and so his her their i we you however also then".split(" ")],
  ["vi", "tuy nhưng và còn đó do vì nếu sau ngoài bên".split(" ")],
]);
const MIN_WORDS = 5;
const ENDS_IN_STOP = /[\p{Sentence_Terminal}…][\s"'\p{Pi}\p{Pf}\p{Pe}]*$/u;

/** Counts the flawed sentences in summaries of one source. */
export function createFlawCounter({ documents }: Source, language: string) {
  const leaners = DANGLING.get(primaryLanguage(language)) ?? [];
  const predecessors = new Map<string, (string | undefined)[]>();
  for (const { sentences } of documents) {
    for (const [at, text] of sentences.entries()) getOrCreate(predecessors, text, () => []).push(sentences[at - 1]);
  }

  const speakers = new Set(documents.flatMap(({ speakers = [] }) => speakers));
  const unlabelled = (text: string) => text.replace(/^(.*?): /, (label, name) => (speakers.has(name) ? "" : label));

  return (shown: string[], given?: string[]): Flaws => {
    const summary = shown.map(unlabelled);
    const originals = given ?? summary;
    // A document's first sentence has lost nothing. One that is not in the source can only lean on the summary.
    const hasContext = (text: string) =>
      predecessors.get(text)?.some((before) => before === undefined || originals.includes(before)) ??
      text !== originals[0];
    const dangling = originals.filter((_, at) => leaners.includes(scoringWords(summary[at])[0]));
    return {
      dangling: dangling.length,
      stranded: dangling.filter((text) => !hasContext(text)).length,
      unbalanced: summary.filter(hasUnbalancedQuotes).length,
      fragments: summary.filter((text) => scoringWords(text).length < MIN_WORDS || !ENDS_IN_STOP.test(text)).length,
    };
  };
}

export const REPEAT_COSINE = 0.85;

/** Whether each summary says something twice. Only the summaries' sentences are encoded. */
async function findRepeats(summaries: string[][], judge: EncoderModel, steps: Steps): Promise<boolean[]> {
  const texts = unique(summaries.filter((summary) => summary.length > 1).flat());
  const vectors = new Map((await steps.embed(judge, texts)).map((vector, at) => [texts[at], vector]));
  const isRepeat = (a: string, b: string) => dot(vectors.get(a) as Vector, vectors.get(b) as Vector) > REPEAT_COSINE;
  return summaries.map((summary) => summary.some((a, at) => summary.slice(0, at).some((b) => isRepeat(a, b))));
}

/** Of one summary, where the flaws are counts of sentences; or of many, where they are shares of all sentences. */
export interface Measures extends Flaws {
  name: string;
  rouge: Rouge;
  words: number;
  sentences: number;
  /** These two are 0 or 1 for a summary, and so a share of summaries. Without a judge, repeats is null. */
  overBudget: number;
  repeats: number | null;
}

interface Tally {
  measures: Measures;
  f1: Record<Variant, Resampled>;
}

/** A system's row in the results. */
export interface Standing extends Measures {
  /** Its F1 less LEAD's, and COVERAGE's less its own. Absent where that method was not run, or is this one. */
  overLead?: Record<Variant, Interval>;
  coverageOver?: Record<Variant, Interval>;
}

/** From every system's measures on every cluster of a file. */
export function tallyFile(summaries: Measures[], seed: string): Tally[] {
  const systems = [...groupBy(summaries, ({ name }) => name).values()];
  const series = systems.flatMap((all) => VARIANTS.map((variant) => all.map(({ rouge }) => rouge[variant].f1)));
  const resampled = resample(series, seed);
  return systems.map((all, at) => ({
    measures: combine(all, (flaws) => share(sum(flaws), sum(all.map(({ sentences }) => sentences)))),
    f1: mapVariants((variant) => resampled[at * VARIANTS.length + VARIANTS.indexOf(variant)]),
  }));
}

/** Each file counts once, whatever its size. A system that missed a file has no mean. */
export function tallyMean(files: Tally[][]): Tally[] {
  return [...groupBy(files.flat(), ({ measures }) => measures.name).values()]
    .filter((all) => all.length === files.length)
    .map((all) => ({
      measures: combine(
        all.map(({ measures }) => measures),
        mean,
      ),
      f1: mapVariants((variant) => meanOfResampled(all.map(({ f1 }) => f1[variant]))),
    }));
}

export function standingsOf(tallies: Tally[]): Standing[] {
  const [lead, coverage] = ["LEAD", "COVERAGE"].map((name) => tallies.find(({ measures }) => measures.name === name));
  const compare = (a?: Tally, b?: Tally) =>
    a && b && a !== b ? mapVariants((variant) => intervalOf(a.f1[variant], b.f1[variant])) : undefined;
  return tallies.map((tally) => ({
    ...tally.measures,
    overLead: compare(tally, lead),
    coverageOver: compare(coverage, tally),
  }));
}

function combine(all: Measures[], combineFlaws: (values: number[]) => number): Measures {
  const each = (key: Exclude<keyof Measures, "name" | "rouge">) => all.map((measures) => measures[key] ?? 0);
  return {
    name: all[0].name,
    rouge: mapVariants((variant) => meanOverlap(all.map(({ rouge }) => rouge[variant]))),
    words: mean(each("words")),
    sentences: mean(each("sentences")),
    overBudget: mean(each("overBudget")),
    repeats: all[0].repeats === null ? null : mean(each("repeats")),
    ...(Object.fromEntries(FLAWS.map((flaw) => [flaw, combineFlaws(each(flaw))])) as Flaws),
  };
}
