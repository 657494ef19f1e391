import { groupBy } from "../lib/collections.ts";
import type { Analysis } from "./analysis/analysis.ts";
import type { Sentence } from "./analysis/sentences.ts";
import { type BudgetRequest, isLength } from "./budget.ts";
import type { Objective } from "./greedy.ts";

const MIN_WHOLE_SENTENCES = 3;
const MIN_WORDS_IN_ANSWER = 3;
/** A longer line with no stop may only look like a heading. */
const MAX_WORDS_IN_SURE_HEADING = 5;

/** Which sentences compete under the coverage methods, and which wait until all of those are picked. */
export function candidatesFor({
  sentences,
  eligible,
  queryRelevance,
  reading,
}: Analysis): Pick<Objective, "candidates" | "fallbacks"> {
  const without = (waits: (sentence: Sentence, index: number) => boolean, least: number) => {
    const sides = groupBy(eligible, (index) => waits(sentences[index], index));
    const [candidates, fallbacks] = [sides.get(false) ?? [], sides.get(true) ?? []];
    return candidates.length >= least ? { candidates, fallbacks } : undefined;
  };
  const field = queryRelevance()
    ? without(cannotAnswer, 1)
    : (without(({ isFragment }, index) => isFragment && !reading.correctedBy(index)?.length, MIN_WHOLE_SENTENCES) ??
      without(({ isAside, text }) => isAside || text.endsWith(":"), 1));
  return field ?? { candidates: eligible };
}

/** A query may ask for just what a list or an appendix says, and under a heading even "No." can answer it. */
function cannotAnswer({ text, words, heading, isHeading }: Sentence, index: number): boolean {
  if (isHeading) return words.length <= MAX_WORDS_IN_SURE_HEADING || /^#|\?$/.test(text);
  return words.length < MIN_WORDS_IN_ANSWER && heading !== index - 1;
}

/** Room to spare under a limit on length is no reason to quote "Subscribe to our newsletter". */
export function withoutNotices(
  { sentences, queryRelevance }: Analysis,
  indices: number[],
  budget: BudgetRequest,
): number[] {
  if (!isLength(budget) || queryRelevance()) return indices;
  return dropUnlessAll(indices, (index) => sentences[index].isNotice);
}

/** A title or heading is no sentence to quote, under any method, unless there is nothing else. */
export function withoutHeadings({ sentences, queryRelevance }: Analysis, indices: number[]): number[] {
  const isHeading = (index: number) =>
    sentences[index].isHeading && (!queryRelevance() || cannotAnswer(sentences[index], index));
  return dropUnlessAll(indices, isHeading);
}

/** The same goes for greetings and back-channels. */
export function withoutSmallTalk({ sentences }: Analysis, indices: number[]): number[] {
  return dropUnlessAll(indices, (index) => sentences[index].isSmallTalk);
}

function dropUnlessAll(indices: number[], isUnwanted: (index: number) => boolean): number[] {
  const kept = indices.filter((index) => !isUnwanted(index));
  return kept.length > 0 ? kept : indices;
}
