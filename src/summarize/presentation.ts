// The picks as a reader gets them: in order, with their lists' lead-ins, and compressed where the method does that.
import { groupBy } from "../lib/collections.ts";
import { separatorAfter } from "../text/punctuation.ts";
import type { Analysis } from "./analysis/analysis.ts";
import { labelled, leadInsOf } from "./analysis/sentences.ts";
import { type Budget, roomAfter } from "./budget.ts";
import type { Selection } from "./selection.ts";

export const SENTENCE_ORDERS = ["READING", "SOURCE", "PICKED"] as const;
export type SentenceOrder = (typeof SENTENCE_ORDERS)[number];

export interface Presentation {
  text: string;
  picks: { index: number; text: string }[];
}

export type Presentable = Pick<Selection, "picks" | "opener" | "compression">;

/** A flawed opening is as poor a start as one this many sentences into its document. */
const DEPTH_OF_FLAW = 3;

export function present(analysis: Analysis, selection: Presentable, order: SentenceOrder): Presentation {
  const { sentences } = analysis;
  const ordered = arrange(analysis, selection, order);
  const ownTextAt = quoter(analysis, ordered, selection.compression);
  const shown = new Set<number>();
  const picks = ordered.map((index) => {
    const parts = [...leadInsOf(sentences, index).filter((leadIn) => !shown.has(leadIn)), index];
    for (const part of parts) shown.add(part);
    return { index, text: joinSentences(parts.map(ownTextAt)) };
  });
  // What follows an item on the same line would read as part of its list, and what follows a speaker's words as more of them.
  const separator = (at: number) => {
    const [{ leadIn, speaker }, next] = [sentences[picks[at].index], sentences[picks[at + 1].index]];
    return leadIn !== undefined || speaker || next.speaker ? "\n" : separatorOf(picks[at].text);
  };
  return { picks, text: picks.map(({ text }, at) => (at === picks.length - 1 ? text : text + separator(at))).join("") };
}

/** A sentence as it would stand in a summary of its own. */
export function textAlone(analysis: Analysis, { compression }: Presentable, index: number): string {
  const { sentences, reading } = analysis;
  const parts = [...leadInsOf(sentences, index), index];
  return joinSentences(
    parts.map((part) => labelled(sentences[part], compression ? reading.compressed(part).alone : sentences[part].text)),
  );
}

/** At most one character separates sentences: a line end where there is no stop to keep them apart. */
export function joinSentences(texts: string[]): string {
  return texts.map((text, at) => (at === texts.length - 1 ? text : text + separatorOf(text))).join("");
}

function separatorOf(text: string): string {
  return text.endsWith(":") ? " " : separatorAfter(text);
}

function arrange(analysis: Analysis, { picks, opener }: Presentable, order: SentenceOrder): number[] {
  const { sentences } = analysis;
  const ascending = (indices: number[]) => indices.toSorted((a, b) => a - b);
  if (order === "SOURCE") return ascending(picks);
  // A list's items stay together, under their lead-in.
  const groupOf = (index: number) =>
    order === "PICKED" ? (leadInsOf(sentences, index)[0] ?? index) : sentences[index].documentIndex;
  const passages = [
    ...groupBy(
      opener === undefined || order === "PICKED" ? picks : [opener, ...picks.filter((index) => index !== opener)],
      groupOf,
    ).values(),
  ].map(ascending);
  if (order === "PICKED" || opener !== undefined) return passages.flat();
  // Between two that introduce the story equally well, the one that was picked from first leads.
  return passages.sort(([a], [b]) => lateness(analysis, a) - lateness(analysis, b)).flat();
}

/** How badly a sentence would open the summary. A document's plain first sentence introduces the story. */
function lateness({ sentences, reading }: Analysis, index: number): number {
  const { depth, text } = sentences[index];
  const flaws = reading.flawsAt(index).length + Math.min(1, reading.needsAt(index).length);
  return depth + DEPTH_OF_FLAW * (flaws + Number(/^["'“‘«„「『]/.test(text)));
}

/** A connective stays where the sentence that it leans on stands just before it, and the budget has room. */
function quoter({ sentences, reading }: Analysis, ordered: number[], budget?: Budget): (index: number) => string {
  if (!budget) return (index) => labelled(sentences[index], sentences[index].text);
  let room = roomAfter(budget, ordered);
  const linked = new Set<number>();
  ordered.forEach((index, at) => {
    const { alone, inContext } = reading.compressed(index);
    const cost = budget.measure(inContext) - budget.measure(alone);
    const follows =
      ordered[at - 1] === index - 1 && sentences[index - 1].documentIndex === sentences[index].documentIndex;
    if (!follows || cost > Math.max(0, room)) return;
    room -= cost;
    linked.add(index);
  });
  return (index) => labelled(sentences[index], reading.compressed(index)[linked.has(index) ? "inContext" : "alone"]);
}
