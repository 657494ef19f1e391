import { groupBy } from "../collections.ts";
import { endsInStop } from "../text/punctuation.ts";
import type { Cluster } from "./cluster.ts";

export const SENTENCE_ORDERS = ["READING", "SOURCE", "PICKED"] as const;
export type SentenceOrder = (typeof SENTENCE_ORDERS)[number];

export function arrange({ sentences }: Cluster, picks: number[], order: SentenceOrder): number[] {
  if (order === "PICKED") return picks;
  const ascending = (indices: number[]) => indices.toSorted((a, b) => a - b);
  if (order === "SOURCE") return ascending(picks);
  // A document that is quoted from its opening introduces the story; between two such, the one picked from first does.
  const passages = [...groupBy(picks, (index) => sentences[index].documentIndex).values()].map(ascending);
  const depth = ([first]: number[]) => sentences[first].place + Number(sentences[first].isDangling);
  return passages.sort((a, b) => depth(a) - depth(b)).flat();
}

/** One character separates sentences: a line end where there is no stop to keep them apart. */
export function joinSentences(texts: string[]): string {
  return texts.map((text, at) => (at === texts.length - 1 ? text : text + (endsInStop(text) ? " " : "\n"))).join("");
}
