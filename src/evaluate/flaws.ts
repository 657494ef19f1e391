// The word lists and the fragment rule repeat ones that the methods use, on purpose: a measure must stay put while a method is tuned.
import { getOrCreate } from "../collections.ts";
import type { Source } from "../summarize/source.ts";
import { primaryLanguage } from "../text/languages/index.ts";
import { hasUnbalancedQuotes } from "../text/quotations.ts";
import { scoringWords } from "../text/words.ts";

export const FLAWS = ["dangling", "stranded", "unbalanced", "fragments"] as const;
export type Flaws = Record<(typeof FLAWS)[number], number>;

const DANGLING = new Map([
  ["en", "he she it they this that these those but and so his her their i we you however also then".split(" ")],
  ["vi", "tuy nhưng và còn đó do vì nếu sau ngoài bên".split(" ")],
]);
const LEAST_WORDS = 5;
const ENDS_IN_STOP = /[\p{Sentence_Terminal}…][\s"'\p{Pi}\p{Pf}\p{Pe}]*$/u;

/** Counts the flawed sentences in summaries of one source. */
export function createFlawCounter({ documents }: Source, language: string) {
  const leaners = DANGLING.get(primaryLanguage(language)) ?? [];
  const predecessors = new Map<string, (string | undefined)[]>();
  for (const { sentences } of documents) {
    for (const [at, text] of sentences.entries()) getOrCreate(predecessors, text, () => []).push(sentences[at - 1]);
  }

  return (summary: string[], originals = summary): Flaws => {
    // A document's first sentence has lost nothing. One that is not in the source can only lean on the summary.
    const hasContext = (text: string) =>
      predecessors.get(text)?.some((before) => before === undefined || originals.includes(before)) ??
      text !== originals[0];
    const dangling = originals.filter((_, at) => leaners.includes(scoringWords(summary[at])[0]));
    return {
      dangling: dangling.length,
      stranded: dangling.filter((text) => !hasContext(text)).length,
      unbalanced: summary.filter(hasUnbalancedQuotes).length,
      fragments: summary.filter((text) => scoringWords(text).length < LEAST_WORDS || !ENDS_IN_STOP.test(text)).length,
    };
  };
}
