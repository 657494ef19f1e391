import { memoize } from "../collections.ts";
import type { Cluster } from "../summarize/cluster.ts";
import type { FeatureName, Score } from "../summarize/scores.ts";
import { type SelectionRequest, select } from "../summarize/select.ts";
import type { Selection } from "../summarize/selection.ts";

/** A feature that favours a pick. */
export interface Cause {
  feature: FeatureName;
  /** How much more it adds to the pick's score than to the average one. */
  lead: number;
  /** Choosing again without it loses the pick. Absent where that was not tried. */
  decisive?: boolean;
}

/** Choosing again for each feature costs about ten summaries, so it is kept to those that are quick. */
const MOST_TO_CHOOSE_AGAIN = { sentences: 5000, picks: 30 };
/** These are 0 at the very top, which few sentences reach. */
const POSITIONS: FeatureName[] = ["depth", "loneDepth", "earlier"];
/** A lead below this is rounding. */
const LEAST_LEAD = 1e-9;

/** Gives the features that put a pick's score above the average, the greatest lead first. */
export function causesIn(cluster: Cluster, request: SelectionRequest, selection: Selection): (pick: number) => Cause[] {
  // The opener is scored for another place than the rest.
  const usualBeside = memoize((rival: number) =>
    meanContributions(cluster.eligible.flatMap((index) => selection.scoreOf(index, rival) ?? [])),
  );
  const isQuick =
    cluster.sentences.length <= MOST_TO_CHOOSE_AGAIN.sentences && selection.picks.length <= MOST_TO_CHOOSE_AGAIN.picks;
  const wordingOf = (index: number) => cluster.sentences[index].wording;
  const saidWithout = memoize(
    (muted: FeatureName) => new Set(select(cluster, { ...request, muted }).picks.map(wordingOf)),
  );

  return (pick) => {
    const contributions = selection.scoreOf(pick)?.contributions ?? [];
    const usual = usualBeside(pick === selection.opener ? pick : -1);
    // Without its only feature a method has nothing left to choose by.
    const canTry = isQuick && contributions.length > 1;
    return contributions
      .flatMap(({ feature, contribution, weight, value }) => {
        const lead = contribution - (usual.get(feature) ?? 0);
        if (lead <= LEAST_LEAD) return [];
        const decisive = canTry ? !saidWithout(feature).has(wordingOf(pick)) : undefined;
        // Most sentences escape a penalty, so that is worth naming only where it decides.
        const isEscape = weight < 0 && value === 0 && !POSITIONS.includes(feature);
        return isEscape && !decisive ? [] : { feature, lead, decisive };
      })
      .sort((a, b) => b.lead - a.lead);
  };
}

function meanContributions(scores: Score[]): Map<FeatureName, number> {
  const means = new Map<FeatureName, number>();
  for (const { contributions } of scores) {
    for (const { feature, contribution } of contributions) {
      means.set(feature, (means.get(feature) ?? 0) + contribution / scores.length);
    }
  }
  return means;
}
