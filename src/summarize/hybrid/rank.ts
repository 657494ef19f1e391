import { lazy, range } from "../../lib/collections.ts";
import { GistqlError } from "../../lib/errors.ts";
import { clamp, rankBy, sum } from "../../lib/math.ts";
import type { Analysis } from "../analysis/analysis.ts";
import type { Budget } from "../budget.ts";
import { addTerms, itemize, type Term, without } from "../scores.ts";
import type { Decision, MethodRequest, Note, Selection } from "../selection.ts";
import { decisionOutsidePool, hybridTerms, poolSize, prune } from "./score.ts";
import {
  BEAM_WIDTH,
  canListAll,
  featuresOfSubsets,
  listAll,
  membersOf,
  type Subset,
  searchBeam,
  subsetsOf,
} from "./subsets.ts";

export const MAX_RANKED_SETS = 100;
/** The search grows with the square of the pool. */
export const MAX_POOL = 500;
const BEAM_NOTE: Note = {
  code: "BEAM_SEARCH",
  message: `The sets were searched with a beam of ${BEAM_WIDTH} and not listed in full, so a better one may exist.`,
};

/** Ranks whole sets of pool sentences by the hybrid score, and takes the best. */
export function hybridRank(analysis: Analysis, request: MethodRequest): Selection {
  return rankSets(analysis, request, (subsets) => hybridTerms(featuresOfSubsets(subsets), request.parameters));
}

/** The same with β = γ = 0: the set whose mean vector is nearest the cluster's. */
export function matchSum(analysis: Analysis, request: MethodRequest): Selection {
  return rankSets(analysis, request, (subsets) =>
    hybridTerms(featuresOfSubsets(subsets), request.parameters).slice(0, 1),
  );
}

function rankSets(analysis: Analysis, request: MethodRequest, allTermsOf: (subsets: Subset[]) => Term[]): Selection {
  const { budget, ablatedFeature, pinned = [] } = request;
  checkPoolSize(analysis, budget, pinned);
  const termsOf = (subsets: Subset[]) => without(allTermsOf(subsets), ablatedFeature);
  const groupOf = (index: number) => analysis.sentences[index].duplicateGroup;
  const pinnedGroups = new Set(pinned.map(groupOf));
  const free = prune(analysis, budget).filter((index) => !pinnedGroups.has(groupOf(index)));
  const pool = [...pinned, ...free];
  const space = subsetsOf(analysis, pool, pinned.length);
  const toChoose = clamp(budget.room - pinned.length, 0, new Set(free.map(groupOf)).size);
  const isExhaustive = !budget.isCap && canListAll(free.length, toChoose);
  const subsets = isExhaustive
    ? listAll(space, pinned.length + toChoose)
    : searchBeam(space, pool.map(budget.cost), budget.room, (growing) => addTerms(termsOf(growing)));

  const terms = termsOf(subsets);
  const ranking = rankBy(range(subsets.length), addTerms(terms));
  const sentencesOf = (at: number) =>
    membersOf(subsets[at])
      .map((member) => pool[member])
      .sort((a, b) => a - b);
  const picks = sentencesOf(ranking[0]);
  const bestSetWith = lazy(() => {
    const best = new Map<number, number>();
    for (const at of ranking) {
      for (const index of sentencesOf(at)) if (!best.has(index)) best.set(index, at);
      if (best.size === pool.length) break;
    }
    return best;
  });

  function decisionOn(index: number): Decision {
    if (picks.includes(index)) return { code: pinned.includes(index) ? "PINNED" : "PICKED" };
    const twin = picks.find((pick) => groupOf(pick) === groupOf(index));
    if (twin !== undefined) return { code: "REPEATS", rival: twin };
    if (!pool.includes(index)) return decisionOutsidePool(index, budget);
    if (budget.cost(index) > budget.room - sum(pinned.map(budget.cost)))
      return { code: "TOO_LONG", isCrowdedOut: true };
    const best = bestSetWith().get(index);
    if (best === undefined) return { code: "OUTSCORED" };
    const companions = sentencesOf(best);
    const displaced = picks.filter((pick) => !companions.includes(pick));
    return { code: "OUTSCORED", rival: displaced.length === 1 ? displaced[0] : undefined, displaced };
  }

  return {
    picks,
    decisionOn,
    scoreOf(index) {
      const best = picks.includes(index) ? ranking[0] : bestSetWith().get(index);
      return best === undefined ? null : itemize(terms, best);
    },
    rankedSets: ranking.slice(0, MAX_RANKED_SETS).map((at) => ({ members: sentencesOf(at), ...itemize(terms, at) })),
    notes: isExhaustive ? [] : [BEAM_NOTE],
  };
}

/** Goes by the pool that the budget asks for, which is known with no vectors. Pins and copies may add to it. */
export function checkPoolSize({ eligible }: Analysis, budget: Budget, pinned: number[]): void {
  const fitting = eligible.filter((index) => budget.cost(index) <= budget.room).length;
  const size = Math.max(pinned.length, Math.min(fitting, poolSize(budget.size)));
  if (size <= MAX_POOL) return;
  throw new GistqlError(
    "LIMIT_EXCEEDED",
    `ranking sets is limited to a pool of ${MAX_POOL} sentences, and this budget needs ${size}; ask for a shorter summary, or use HYBRID_MMR or COVERAGE`,
    "options",
  );
}
