// The picks as a reader gets them: in order, with their lists' lead-ins, and compressed where the method does that.
import { groupBy } from "../lib/collections.ts";
import { sum } from "../lib/math.ts";
import { joinSentences, separatorInSummary } from "../text/punctuation.ts";
import type { Analysis } from "./analysis/analysis.ts";
import { labelled, leadInsOf } from "./analysis/sentences.ts";
import { type Budget, roomAfter } from "./budget.ts";
import type { Selection } from "./selection.ts";

export const SENTENCE_ORDERS = ["READING", "SOURCE", "PICKED"] as const;
export type SentenceOrder = (typeof SENTENCE_ORDERS)[number];

interface Quotation {
  text: string;
  picks: { index: number; text: string }[];
  /** The picks and their lead-ins, as they stand in the text. */
  quoted: number[];
}

export interface Presentation extends Quotation {
  /** Each document's picks in their source order, in the summary's wording. The documents are in the summary's order. */
  passages: Quotation[];
}

export type Presentable = Pick<Selection, "picks" | "opener" | "compression">;

/** A flawed opening is as poor a start as one this many sentences into its document. */
const DEPTH_OF_FLAW = 3;

export function present(analysis: Analysis, selection: Presentable, order: SentenceOrder): Presentation {
  const { sentences, reading } = analysis;
  const { compression: budget } = selection;
  const ordered = arrange(analysis, selection, order);
  const byDocument = [...groupBy(ordered, (index) => sentences[index].documentIndex).values()].map(ascending);
  const linked = budget ? linkedAmong(analysis, ordered, budget) : [];
  for (;;) {
    const isLinked = new Set(linked);
    const wordingOf = (index: number) =>
      budget ? reading.compressed(index)[isLinked.has(index) ? "inContext" : "alone"] : sentences[index].text;
    const presentation = {
      ...quote(analysis, ordered, wordingOf),
      passages: byDocument.map((picks) => quote(analysis, picks, wordingOf)),
    };
    const excess = budget && linked.length > 0 ? excessOf(presentation, budget) : 0;
    if (excess === 0) return presentation;
    linked.splice(-excess);
  }
}

/** By how much the text, or the passages together, pass a budget's limit. */
export function excessOf({ text, passages }: Presentation, { limit, measure }: Budget): number {
  if (limit === undefined) return 0;
  return Math.max(limit, measure(text), sum(passages.map((passage) => measure(passage.text)))) - limit;
}

function quote({ sentences }: Analysis, ordered: number[], wordingOf: (index: number) => string): Quotation {
  const shown = new Set<number>();
  const picks = ordered.map((index) => {
    const parts = [...leadInsOf(sentences, index).filter((leadIn) => !shown.has(leadIn)), index];
    for (const part of parts) shown.add(part);
    return { index, text: joinSentences(parts.map((part) => labelled(sentences[part], wordingOf(part)))) };
  });
  // What follows an item on the same line would read as part of its list, and what follows a speaker's words as more of them.
  const separator = (at: number) => {
    const [{ leadIn, speaker }, next] = [sentences[picks[at].index], sentences[picks[at + 1].index]];
    return leadIn !== undefined || speaker || next.speaker ? "\n" : separatorInSummary(picks[at].text);
  };
  const text = picks.map(({ text }, at) => (at === picks.length - 1 ? text : text + separator(at))).join("");
  return { text, picks, quoted: [...shown] };
}

const ascending = (indices: number[]) => indices.toSorted((a, b) => a - b);

function arrange(analysis: Analysis, { picks, opener }: Presentable, order: SentenceOrder): number[] {
  const { sentences } = analysis;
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
function linkedAmong({ sentences, reading }: Analysis, ordered: number[], budget: Budget): number[] {
  let room = roomAfter(budget, ordered);
  return ordered.filter((index, at) => {
    const { alone, inContext } = reading.compressed(index);
    const follows =
      ordered[at - 1] === index - 1 && sentences[index - 1].documentIndex === sentences[index].documentIndex;
    if (!follows || inContext === alone) return false;
    const cost = budget.measure(inContext) - budget.measure(alone);
    if (cost > Math.max(0, room)) return false;
    room -= cost;
    return true;
  });
}
