import { unique } from "../../lib/collections.ts";
import { rankBy } from "../../lib/math.ts";
import type { Cluster } from "../analysis/analysis.ts";
import { budgetFor } from "../budget.ts";
import { type SelectionRequest, select } from "../select.ts";

/** Past this many sentences, encoding them all would take most of a request's time. */
export const MOST_WITHOUT_SHORTLIST = 1000;
const LEAST_LISTED = 600;
const LISTED_PER_PICK = 10;

/**
 * The sentences worth encoding, in source order: those that LEXICAL_COVERAGE picks, and the most salient of the rest.
 * Undefined where the budget is so large that they would be all.
 */
export function shortlistOf(
  cluster: Cluster,
  request: SelectionRequest,
  length = lengthFor(cluster, request),
): number[] | undefined {
  const { sentences, eligible } = cluster;
  const budget = budgetFor(cluster, request.budget);

  const unwanted = new Set(request.excluded?.map((index) => sentences[index].wording));
  const distinct = eligible.filter((index) => sentences[index].wording === index && !unwanted.has(index));
  if (distinct.length <= length) return undefined;

  const lenient = { ...request.budget, strict: false };
  const { picks, scoreOf } = select(cluster, { ...request, method: "LEXICAL_COVERAGE", budget: lenient });
  const ranked = rankBy(
    distinct,
    sentences.map((_, index) => scoreOf(index)?.score ?? 0),
  );
  const isLikely = (index: number) => !sentences[index].isFragment && budget.cost(index) <= budget.room;
  const listed = unique([...picks, ...ranked.filter(isLikely), ...ranked]).slice(0, Math.max(length, picks.length));
  return listed.sort((a, b) => a - b);
}

function lengthFor(cluster: Cluster, { budget }: SelectionRequest): number {
  return Math.max(LEAST_LISTED, Math.ceil(LISTED_PER_PICK * budgetFor(cluster, budget).size));
}
