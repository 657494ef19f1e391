import type { Cluster } from "../summarize/cluster.ts";
import { rankBy } from "../summarize/math.ts";
import type { Selection } from "../summarize/selection.ts";
import { type Judgement, judge } from "./judge.ts";

const SHOWN = 3;

/** The whole sentences with the best scores that were passed over, which a reader is likeliest to ask about. */
export function nearMisses(cluster: Cluster, selection: Selection): Judgement[] {
  const { sentences, eligible } = cluster;
  const said = new Set(selection.picks.map((index) => sentences[index].wording));
  const scores = sentences.map((_, index) => selection.scoreOf(index)?.score ?? Number.NaN);
  const passedOver = eligible.filter((index) => {
    const { wording, isFragment } = sentences[index];
    return wording === index && !said.has(wording) && !isFragment && !Number.isNaN(scores[index]);
  });
  return rankBy(passedOver, scores)
    .slice(0, SHOWN)
    .map((index) => judge(cluster, selection, index));
}
