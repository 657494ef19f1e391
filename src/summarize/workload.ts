import type { Analysis } from "./analysis/analysis.ts";
import { type BudgetRequest, checkComparisons, checkStrictPins, MAX_COMPARISONS, roughSize } from "./budget.ts";
import { candidatesFor } from "./candidates.ts";
import { checkPoolSize, MAX_POOL } from "./hybrid/rank.ts";
import { poolSize } from "./hybrid/score.ts";
import { METHODS, type MethodName } from "./methods.ts";
import { budgetOf, competitorsIn, type SelectionRequest } from "./select.ts";

/** A beam over a pool takes about as long as this many comparisons for each pair in it. */
const FOR_PAIR_IN_POOL = 100;
/** A ratio of the longest sentences stands for several times as many picks as the same ratio of usual ones. */
const RATIO_MARGIN = 8;

/** About how many comparisons of sentences a selection will take, before the cluster is analyzed. At most its limit. */
export function comparisonsIn(sentences: number, method: MethodName, budget: BudgetRequest): number {
  const { ranksSets, parameters } = METHODS[method];
  const picks = Math.min(sentences, roughSize(sentences, budget));
  if (ranksSets) return FOR_PAIR_IN_POOL * Math.min(sentences, poolSize(picks), MAX_POOL) ** 2;
  return parameters.includes("lambda") ? Math.min(picks * sentences, MAX_COMPARISONS) : 0;
}

/** False where `checkWorkload` would pass for any cluster of so many sentences, which spares an analysis. */
export function mayBeRefused(sentences: number, { method, budget, pinned = [] }: SelectionRequest): boolean {
  if (budget.strict && pinned.length > 0) return true;
  const asked = budget.unit === "ratio" ? RATIO_MARGIN * budget.amount * sentences : budget.amount;
  const picks = Math.min(sentences, Math.max(asked, pinned.length));
  const { ranksSets, parameters } = METHODS[method];
  if (ranksSets) return Math.min(sentences, poolSize(picks)) > MAX_POOL;
  return parameters.includes("lambda") && picks * sentences > MAX_COMPARISONS;
}

/** Refuses what the selection would, from a cluster that is not encoded yet. */
export function checkWorkload(unencoded: Analysis, request: SelectionRequest): void {
  const { method, pinned = [], minRelevance } = request;
  const budget = budgetOf(unencoded, request);
  if (request.budget.strict) checkStrictPins(pinned, budget);
  // Only the vectors can tell how many sentences reach it.
  if (minRelevance) return;

  // By meaning a query steers even where none of its words is found.
  const analysis = competitorsIn({ ...unencoded, queryRelevance: unencoded.relevance }, request);
  const fitting = analysis.eligible.filter((index) => budget.cost(index) <= budget.room);
  if (fitting.length === 0) return;
  const { ranksSets, parameters, reads } = METHODS[method];
  if (ranksSets) checkPoolSize(analysis, budget, pinned);
  else if (reads) checkComparisons(candidatesFor(analysis).candidates, budget, pinned.length);
  else if (parameters.includes("lambda"))
    checkComparisons(fitting, budget, pinned.length, Math.min(fitting.length, poolSize(budget.size)));
}

/** Up to these sizes a selection takes some tens of milliseconds at most. */
const LIGHT = { sentences: 400, sentencesInSets: 15, setSize: 4 };

export function isHeavyWork(sentences: number, method: MethodName, { unit, amount }: BudgetRequest): boolean {
  const ranksLargeSets = METHODS[method].ranksSets && (unit !== "sentences" || amount > LIGHT.setSize);
  return sentences > (ranksLargeSets ? LIGHT.sentencesInSets : LIGHT.sentences);
}
