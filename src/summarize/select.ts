import { lazy } from "../collections.ts";
import { type Budget, type BudgetRequest, budgetFor, ONE_SENTENCE } from "./budget.ts";
import type { Cluster } from "./cluster.ts";
import { withoutNotices } from "./field.ts";
import { sum } from "./math.ts";
import { METHODS, type MethodName } from "./methods/index.ts";
import type { Parameters } from "./parameters.ts";
import type { Note, Selection } from "./selection.ts";

export interface SelectionRequest {
  method: MethodName;
  budget: BudgetRequest;
  parameters: Parameters;
  seed?: number;
  /** Under a query, the least relevance that a pick may have. */
  minRelevance?: number;
}

const UNMATCHED: Note = {
  code: "QUERY_UNMATCHED",
  message: "No sentence bears on the query at all, so this is a general summary.",
};

/** Runs a method under the rules on budgets that all of them share. The cluster must hold a word. */
export function select(cluster: Cluster, { minRelevance = 0, ...request }: SelectionRequest): Selection {
  const relevance = cluster.relevance()?.own;
  const isRelevant = (index: number) => relevance === undefined || relevance[index] >= minRelevance;
  const relevant = cluster.eligible.filter(isRelevant);
  const eligible = METHODS[request.method].skipsNotices ? withoutNotices(cluster, relevant, request.budget) : relevant;
  const field = { ...cluster, eligible };
  const competes = lazy(() => new Set(eligible));
  const { notes = [], ...selection } = selectWithinBudget(field, request);
  const isNarrowed = relevant.length < cluster.eligible.length;
  const ranOut = shortfall(field, selection.picks, budgetFor(cluster.sentences, request.budget), isNarrowed);
  const isUnmatched = !isNarrowed && relevance && !cluster.steering();
  return {
    ...selection,
    notes: notes.concat(shortlistNote(cluster) ?? ranOut ?? [], isUnmatched ? UNMATCHED : []),
    verdictOn(index) {
      if (cluster.sentences[index].words.length === 0) return { code: "FRAGMENT" };
      if (!cluster.isEncoded(index)) return { code: "PRUNED", isUnlisted: true };
      if (!isRelevant(index)) return { code: "IRRELEVANT", measure: relevance?.[index] };
      return competes().has(index) ? selection.verdictOn(index) : { code: "FRAGMENT" };
    },
  };
}

function selectWithinBudget(cluster: Cluster, { method, budget: asked, ...request }: SelectionRequest): Selection {
  const { run, ranksSets } = METHODS[method];
  const budget = budgetFor(cluster.sentences, asked);
  const anyFits = cluster.eligible.some((index) => budget.cost(index) <= budget.room);
  const selection = anyFits ? run(cluster, { ...request, budget }) : undefined;
  if (selection?.picks.length) return selection;

  const best = run(cluster, { ...request, budget: ONE_SENTENCE });
  if (best.picks.length === 0) return best;
  if (!asked.strict) {
    const message = "No whole sentence fits the budget, so the best one exceeds it.";
    return { ...best, notes: [...(best.notes ?? []), { code: "OVER_BUDGET", message }] };
  }
  return {
    picks: [],
    scoreOf: best.scoreOf,
    verdictOn: (index) => ({ code: budget.cost(index) > budget.room ? "TOO_LONG" : "FRAGMENT" }),
    rankedSets: ranksSets ? [] : undefined,
    notes: [{ code: "NOTHING_FITS", message: "No whole sentence fits the budget, and strict is set." }],
  };
}

/** A cap is rarely met to the word. It counts as unfilled only when the source ran out. */
function shortfall(
  { sentences, eligible }: Cluster,
  picks: number[],
  budget: Budget,
  isNarrowed: boolean,
): Note | undefined {
  if (sum(picks.map(budget.cost)) >= budget.room) return undefined;
  if (picks.length < new Set(eligible.map((index) => sentences[index].wording)).size) return undefined;
  if (picks.length === 0) return { code: "NOTHING_RELEVANT", message: "No sentence reaches minRelevance." };
  const count = picks.length === 1 ? "1 distinct sentence" : `${picks.length} distinct sentences`;
  const which = isNarrowed ? `${count} at or above minRelevance` : count;
  return {
    code: "SHORT_OF_BUDGET",
    message: `The source has only ${which}, so the summary is shorter than the budget.`,
  };
}

function shortlistNote({ shortlist, sentences }: Cluster): Note | undefined {
  const which = `${shortlist?.length} of the ${sentences.length} sentences`;
  return (
    shortlist && {
      code: "SHORTLIST",
      message: `Only the most promising ${which} were encoded; turn shortlist off to encode them all.`,
    }
  );
}
