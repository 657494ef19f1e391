// Who says what in a transcript, a chat, subtitles or a mail thread.
import { spokenRulesFor } from "../languages/index.ts";
import { normalize } from "../normalize.ts";
import type { Span } from "../spans.ts";
import { withoutDisfluencies } from "./disfluencies.ts";

/** What one person says or writes at a stretch. One with no speaker and no time is plain text, such as a title. */
export interface Turn extends Span {
  speaker?: string | null;
  /** Seconds into the recording. */
  startTime?: number | null;
  endTime?: number | null;
  /** A sentence may run into it from the turn before, as between the cues of subtitles. */
  continues?: boolean | null;
  /** In a mail thread, how many messages are newer than its own. */
  age?: number | null;
}

export interface Conversation {
  /** They ascend and do not overlap. What stands between them, such as labels, times and headers, is in no sentence. */
  turns?: Turn[] | null;
  /** The turns are prose, as in mail, and not speech or chat. Their lines may open with the > of a quotation. */
  isWritten?: boolean | null;
}

const QUOTE_MARKS = /^[ \t]*>[> \t]*/gm;

/** The stretches that no sentence crosses. */
export function runsOf(turns: Turn[]): Turn[][] {
  const runs: Turn[][] = [];
  for (const turn of turns) {
    const run = runs.at(-1);
    if (run && turn.continues && (run[0].speaker ?? null) === (turn.speaker ?? null)) run.push(turn);
    else runs.push([turn]);
  }
  return runs;
}

/** The index of the last turn that begins at or before an offset. */
export function turnAt(turns: Turn[], offset: number): number {
  let [low, high] = [0, turns.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (turns[middle].start <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A part of the text at its own length, with blanks for the marks that quote a message. */
export function sliceOf(text: string, { start, end }: Span, conversation?: Conversation | null): string {
  const slice = text.slice(start, end);
  return conversation?.isWritten ? slice.replace(QUOTE_MARKS, ({ length }) => " ".repeat(length)) : slice;
}

/** A sentence as it is scored, encoded, cached and quoted: without what stands between its turns, or speech's noise. */
export function readSentence(
  { text, language, structure }: { text: string; language: string; structure?: Conversation | null },
  span: Span,
): string {
  if (!structure?.turns) return normalize(text.slice(span.start, span.end));
  const { turns, isWritten } = structure;
  const parts = turns
    .slice(turnAt(turns, span.start), turnAt(turns, span.end - 1) + 1)
    .map(({ start, end }) =>
      sliceOf(text, { start: Math.max(start, span.start), end: Math.min(end, span.end) }, structure),
    );
  const sentence = normalize(parts.join(" "));
  return isWritten ? sentence : withoutDisfluencies(sentence, spokenRulesFor(language));
}
