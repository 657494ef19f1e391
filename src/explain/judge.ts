import type { Cluster } from "../summarize/cluster.ts";
import type { Score } from "../summarize/scores.ts";
import type { Selection, Verdict } from "../summarize/selection.ts";

/** What a method made of one sentence. */
export interface Judgement extends Verdict {
  index: number;
  score: Score | null;
  /** It has the same words as its rival. */
  isCopy: boolean;
  /** The rival's value in the round that it won, or the best set's score. */
  valueToBeat: number;
  /** By how much it was outscored. */
  margin?: number;
}

export function judge({ sentences }: Cluster, selection: Selection, index: number): Judgement {
  const verdict = selection.verdictOn(index);
  const { code, rival, standing } = verdict;
  const score = selection.scoreOf(index);
  const rivalValue = rival === undefined ? undefined : selection.verdictOn(rival).standing?.value;
  const valueToBeat = rivalValue ?? selection.rankedSets?.[0]?.score ?? 0;
  const value = standing?.value ?? score?.score;
  return {
    ...verdict,
    index,
    score,
    isCopy: rival !== undefined && sentences[rival].wording === sentences[index].wording,
    valueToBeat,
    margin: code === "OUTSCORED" && value !== undefined ? valueToBeat - value : undefined,
  };
}

export function isPick({ code }: Verdict): boolean {
  return code === "PICKED" || code === "PINNED";
}
