import { getOrCreate } from "../collections.ts";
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
/** Most sentences escape these, so that is worth naming only where it decides. */
const PENALTIES: FeatureName[] = ["aside", "colon", "fragment", "offTopic"];
/** A lead below this is rounding. */
const LEAST_LEAD = 1e-9;

/** Gives the features that put a pick's score above the average, the greatest lead first. */
export function causesIn(cluster: Cluster, request: SelectionRequest, selection: Selection): (pick: number) => Cause[] {
  const usual = meanContributions(cluster.eligible.flatMap((index) => selection.scoreOf(index) ?? []));
  const isQuick =
    cluster.sentences.length <= MOST_TO_CHOOSE_AGAIN.sentences && selection.picks.length <= MOST_TO_CHOOSE_AGAIN.picks;
  const outcomes = new Map<FeatureName, Set<number>>();
  const wordingOf = (index: number) => cluster.sentences[index].wording;
  const saidWithout = (muted: FeatureName) =>
    getOrCreate(outcomes, muted, () => new Set(select(cluster, { ...request, muted }).picks.map(wordingOf)));

  return (pick) => {
    const contributions = selection.scoreOf(pick)?.contributions ?? [];
    // Without its only feature a method has nothing left to choose by.
    const canTry = isQuick && contributions.length > 1;
    return contributions
      .map(({ feature, contribution }) => ({ feature, lead: contribution - (usual.get(feature) ?? 0) }))
      .filter(({ lead }) => lead > LEAST_LEAD)
      .sort((a, b) => b.lead - a.lead)
      .map((cause) => ({
        ...cause,
        decisive: canTry ? !saidWithout(cause.feature).has(wordingOf(pick)) : undefined,
      }))
      .filter(({ feature, decisive }) => decisive || !PENALTIES.includes(feature));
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
