import { getOrCreate, groupBy } from "../../collections.ts";
import type { Cluster } from "../cluster.ts";
import { type Graph, pageRank } from "../page-rank.ts";
import type { MethodRequest, Selection } from "../selection.ts";
import { takeHighest } from "../take-highest.ts";

/** TextRank (Mihalcea and Tarau, 2004): PageRank over the words that two sentences share, for their lengths. */
export function textRank(cluster: Cluster, request: MethodRequest): Selection {
  const values = pageRank(cluster.sentences.length, overlapGraph(cluster));
  return takeHighest(cluster, request, [{ feature: "pageRank", weight: 1, values }]);
}

/** Sentences of one length that hold one word. */
interface Peers {
  logLength: number;
  members: number[];
}

/**
 * Each shared word adds 1 / (ln a + ln b) to the edge between sentences of a and b words. A word's holders of equal
 * length therefore vote as one, and since lengths are few, the work is linear in the text.
 */
function overlapGraph(cluster: Cluster): Graph {
  const peersByWord = sharedWords(cluster);
  return (values) => {
    const received: number[] = new Array(values.length).fill(0);
    for (const groups of peersByWord) {
      const votes = groups.map(({ members }) => members.reduce((total, index) => total + values[index], 0));
      for (const { logLength, members } of groups) {
        let fromAll = 0;
        for (let at = 0; at < groups.length; at++) fromAll += votes[at] / divisor(logLength, groups[at].logLength);
        for (const index of members) received[index] += fromAll - values[index] / divisor(logLength, logLength);
      }
    }
    return received;
  };
}

/** Two sentences of one word each would divide by 0. */
function divisor(logA: number, logB: number): number {
  return logA + logB || 1;
}

function sharedWords({ sentences }: Cluster): Peers[][] {
  const holders = new Map<string, number[]>();
  sentences.forEach(({ words }, index) => {
    for (const word of new Set(words)) getOrCreate(holders, word, () => []).push(index);
  });
  return [...holders.values()]
    .filter((indices) => indices.length > 1)
    .map((indices) => groupBy(indices, (index) => sentences[index].words.length))
    .map((groups) => Array.from(groups, ([length, members]) => ({ logLength: Math.log(length), members })));
}
