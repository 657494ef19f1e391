import { unique } from "../../lib/collections.ts";
import { rankBy } from "../../lib/math.ts";
import type { Analysis } from "../analysis/analysis.ts";
import { budgetFor } from "../budget.ts";
import { type SelectionRequest, select } from "../select.ts";

/** Past this many sentences, encoding them all would take most of a request's time. */
export const MAX_WITHOUT_SHORTLIST = 1000;
const MIN_LISTED = 600;
const LISTED_PER_PICK = 10;

/**
 * The sentences worth encoding, in source order: those that LEXICAL_COVERAGE picks, and the most salient of the rest.
 * Undefined where the budget is so large that they would be all.
 */
export function shortlistOf(
  analysis: Analysis,
  request: SelectionRequest,
  length = lengthFor(analysis, request),
): number[] | undefined {
  const { sentences, eligible } = analysis;
  const budget = budgetFor(analysis, request.budget);

  const unwanted = new Set(request.excluded?.map((index) => sentences[index].duplicateGroup));
  const distinct = eligible.filter((index) => sentences[index].duplicateGroup === index && !unwanted.has(index));
  if (distinct.length <= length) return undefined;

  const lenient = { ...request.budget, strict: false };
  const { picks, scoreOf } = select(analysis, { ...request, method: "LEXICAL_COVERAGE", budget: lenient });
  const ranked = rankBy(
    distinct,
    sentences.map((_, index) => scoreOf(index)?.score ?? 0),
  );
  const isLikely = (index: number) => !sentences[index].isFragment && budget.cost(index) <= budget.room;
  const listed = unique([...picks, ...ranked.filter(isLikely), ...ranked]).slice(0, Math.max(length, picks.length));
  return listed.sort((a, b) => a - b);
}

function lengthFor(analysis: Analysis, { budget }: SelectionRequest): number {
  return Math.max(MIN_LISTED, Math.ceil(LISTED_PER_PICK * budgetFor(analysis, budget).size));
}
