import { lazy, range } from "../../collections.ts";
import { GistqlError } from "../../errors.ts";
import type { Cluster } from "../cluster.ts";
import { hybridTerms } from "../hybrid.ts";
import { rankBy } from "../math.ts";
import { prune, verdictOutsidePool } from "../pool.ts";
import { addTerms, itemize, type Term } from "../scores.ts";
import type { MethodRequest, Note, Selection, Verdict } from "../selection.ts";
import { BEAM_WIDTH, canListAll, listAll, searchBeam } from "../subset-search.ts";
import { featuresOfSubsets, membersOf, type Subset, subsetsOf } from "../subsets.ts";

export const MOST_RANKED_SETS = 100;
/** The search grows with the square of the pool. */
const LARGEST_POOL = 500;
const BEAM_NOTE: Note = {
  code: "BEAM_SEARCH",
  message: `The sets were searched with a beam of ${BEAM_WIDTH} and not listed in full, so a better one may exist.`,
};

/** Ranks whole sets of pool sentences by the hybrid score, and takes the best. */
export function hybridRank(cluster: Cluster, request: MethodRequest): Selection {
  return rankSets(cluster, request, (subsets) => hybridTerms(featuresOfSubsets(subsets), request.parameters));
}

/** The same with β = γ = 0: the set whose mean vector is nearest the cluster's. */
export function matchSum(cluster: Cluster, request: MethodRequest): Selection {
  return rankSets(cluster, request, (subsets) =>
    hybridTerms(featuresOfSubsets(subsets), request.parameters).slice(0, 1),
  );
}

function rankSets(cluster: Cluster, { budget }: MethodRequest, termsOf: (subsets: Subset[]) => Term[]): Selection {
  const pool = checkSize(prune(cluster, budget));
  const space = subsetsOf(cluster, pool);
  const size = Math.min(budget.room, new Set(space.wordings).size);
  const isExhaustive = !budget.isCap && canListAll(pool.length, size);
  const subsets = isExhaustive
    ? listAll(space, size)
    : searchBeam(space, pool.map(budget.cost), budget.room, (growing) => addTerms(termsOf(growing)));

  const terms = termsOf(subsets);
  const ranking = rankBy(range(subsets.length), addTerms(terms));
  const sentencesOf = (at: number) => membersOf(subsets[at]).map((member) => pool[member]);
  const picks = sentencesOf(ranking[0]);
  const bestSetWith = lazy(() => {
    const best = new Map<number, number>();
    for (const at of ranking) {
      for (const index of sentencesOf(at)) if (!best.has(index)) best.set(index, at);
      if (best.size === pool.length) break;
    }
    return best;
  });

  function verdictOn(index: number): Verdict {
    const twin = picks.find((pick) => cluster.sentences[pick].wording === cluster.sentences[index].wording);
    if (twin !== undefined) return twin === index ? { code: "PICKED" } : { code: "REPEATS", rival: twin };
    if (!pool.includes(index)) return verdictOutsidePool(index, budget);
    const best = bestSetWith().get(index);
    const companions = best === undefined ? [] : sentencesOf(best);
    const displaced = picks.filter((pick) => !companions.includes(pick));
    return { code: "OUTSCORED", rival: displaced.length === 1 ? displaced[0] : undefined };
  }

  return {
    picks,
    verdictOn,
    scoreOf(index) {
      const best = picks.includes(index) ? ranking[0] : bestSetWith().get(index);
      return best === undefined ? null : itemize(terms, best);
    },
    rankedSets: ranking.slice(0, MOST_RANKED_SETS).map((at) => ({ members: sentencesOf(at), ...itemize(terms, at) })),
    notes: isExhaustive ? [] : [BEAM_NOTE],
  };
}

function checkSize(pool: number[]): number[] {
  if (pool.length <= LARGEST_POOL) return pool;
  throw new GistqlError(
    "LIMIT_EXCEEDED",
    `ranking sets is limited to a pool of ${LARGEST_POOL} sentences, and this budget needs ${pool.length}; ask for a shorter summary, or use HYBRID_MMR or COVERAGE`,
    "options",
  );
}
