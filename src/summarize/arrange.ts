import { groupBy } from "../collections.ts";
import { separatorAfter } from "../text/punctuation.ts";
import type { Cluster } from "./cluster.ts";

export const SENTENCE_ORDERS = ["READING", "SOURCE", "PICKED"] as const;
export type SentenceOrder = (typeof SENTENCE_ORDERS)[number];

/** A flawed opening is as poor a start as one this many sentences into its document. */
const DEPTH_OF_FLAW = 3;

export function arrange(cluster: Cluster, picks: number[], order: SentenceOrder): number[] {
  if (order === "PICKED") return picks;
  const ascending = (indices: number[]) => indices.toSorted((a, b) => a - b);
  if (order === "SOURCE") return ascending(picks);
  const passages = [...groupBy(picks, (index) => cluster.sentences[index].documentIndex).values()].map(ascending);
  // Between two that introduce the story equally well, the one that was picked from first leads.
  return passages.sort(([a], [b]) => lateness(cluster, a) - lateness(cluster, b)).flat();
}

/** How badly a sentence would open the summary. A document's plain first sentence introduces the story. */
function lateness({ sentences, flaws }: Cluster, index: number): number {
  const { depth, text } = sentences[index];
  return depth + DEPTH_OF_FLAW * (flaws()[index].alone.length + Number(/^["'“‘«„「『]/.test(text)));
}

/** At most one character separates sentences: a line end where there is no stop to keep them apart. */
export function joinSentences(texts: string[]): string {
  return texts.map((text, at) => (at === texts.length - 1 ? text : text + separatorAfter(text))).join("");
}
