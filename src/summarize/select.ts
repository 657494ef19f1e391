import { lazy } from "../collections.ts";
import { GistqlError } from "../errors.ts";
import { type Budget, type BudgetRequest, budgetFor, ONE_SENTENCE } from "./budget.ts";
import { checkStrictPins } from "./budget-limits.ts";
import type { Cluster } from "./cluster.ts";
import { roomAfter } from "./draft.ts";
import { withoutHeadings, withoutNotices } from "./field.ts";
import { METHODS, type MethodName } from "./methods/index.ts";
import type { MethodRequest, Note, Selection, Verdict } from "./selection.ts";
import { sourceNotes } from "./source-notes.ts";

export interface SelectionRequest extends Omit<MethodRequest, "budget"> {
  method: MethodName;
  budget: BudgetRequest;
  /** Under a query, the least relevance that a pick may have. */
  minRelevance?: number;
  /** Sentences that the caller does not want. Their copies go with them, unless pinned. */
  excluded?: number[];
}

/** Runs a method under the rules on budgets that all of them share. The cluster must hold a word. */
export function select(cluster: Cluster, request: SelectionRequest): Selection {
  const { pinned = [] } = request;
  const barOn = barsIn(cluster, request);
  const bars = new Set(cluster.eligible.flatMap((index) => barOn(index)?.code ?? []));
  if (pinned.length > 0) bars.add("PINNED");
  const field = competitorsIn(cluster, request, barOn);
  if (field.eligible.length === 0 && !bars.has("IRRELEVANT")) {
    throw new GistqlError("BAD_USER_INPUT", "leaves no sentence to pick", "options.exclude");
  }
  const competes = lazy(() => new Set([...field.eligible, ...pinned]));
  const { notes = [], ...selection } = selectWithinBudget(field, request);
  return {
    ...selection,
    notes: notes.concat(sourceNotes(field, selection, budgetOf(cluster, request), bars)),
    verdictOn: (index) => barOn(index) ?? (competes().has(index) ? selection.verdictOn(index) : { code: "FRAGMENT" }),
  };
}

/** A request's budget, at its method's prices. */
export function budgetOf(cluster: Cluster, { method, budget }: Pick<SelectionRequest, "method" | "budget">): Budget {
  return budgetFor(cluster, budget, METHODS[method].reads);
}

/** The cluster as the method sees it, with only the sentences that compete eligible. */
export function competitorsIn(cluster: Cluster, request: SelectionRequest, barOn = barsIn(cluster, request)): Cluster {
  const admitted = cluster.eligible.filter((index) => !barOn(index));
  const prose = withoutHeadings(cluster, admitted);
  const eligible = METHODS[request.method].reads ? withoutNotices(cluster, prose, request.budget) : prose;
  return { ...cluster, eligible };
}

/** Gives what keeps a sentence from competing under any method. */
function barsIn(cluster: Cluster, { minRelevance = 0, pinned = [], excluded = [] }: SelectionRequest) {
  const { sentences } = cluster;
  const relevance = cluster.relevance()?.own;
  const [pins, named] = [new Set(pinned), new Set(excluded)];
  const excludedAs = new Map(excluded.map((index) => [sentences[index].wording, index]));
  return (index: number): Verdict | undefined => {
    if (pins.has(index)) return undefined;
    if (named.has(index)) return { code: "EXCLUDED" };
    if (sentences[index].words.length === 0) return { code: "FRAGMENT" };
    const original = excludedAs.get(sentences[index].wording);
    if (original !== undefined) return { code: "EXCLUDED", rival: original };
    if (!cluster.isEncoded(index)) return { code: "PRUNED", isUnlisted: true };
    return relevance && relevance[index] < minRelevance ? { code: "IRRELEVANT", measure: relevance[index] } : undefined;
  };
}

function selectWithinBudget(cluster: Cluster, { method, budget: asked, ...request }: SelectionRequest): Selection {
  const { run, ranksSets } = METHODS[method];
  const budget = budgetOf(cluster, { method, budget: asked });
  if (request.pinned?.length) {
    const notes = checkPins(request.pinned, budget, asked.strict);
    return withNotes(run(cluster, { ...request, budget }), notes);
  }
  const anyFits = cluster.eligible.some((index) => budget.cost(index) <= budget.room);
  const selection = anyFits ? run(cluster, { ...request, budget }) : undefined;
  if (selection?.picks.length) return selection;

  const best = run(cluster, { ...request, budget: ONE_SENTENCE });
  if (best.picks.length === 0) return best;
  if (!asked.strict) {
    return withNotes(best, [
      { code: "OVER_BUDGET", message: "No whole sentence fits the budget, so the best one exceeds it." },
    ]);
  }
  return {
    picks: [],
    rankedSets: ranksSets ? [] : undefined,
    scoreOf: best.scoreOf,
    compression: best.compression,
    verdictOn: (index) => ({ code: budget.cost(index) > budget.room ? "TOO_LONG" : "FRAGMENT" }),
    notes: [{ code: "NOTHING_FITS", message: "No whole sentence fits the budget, and strict is set." }],
  };
}

function checkPins(pinned: number[], budget: Budget, strict: boolean): Note[] {
  if (strict) checkStrictPins(pinned, budget);
  if (roomAfter(budget, pinned) >= 0) return [];
  return [{ code: "OVER_BUDGET", message: "The pinned sentences exceed the budget." }];
}

function withNotes(selection: Selection, notes: Note[]): Selection {
  return { ...selection, notes: [...(selection.notes ?? []), ...notes] };
}
