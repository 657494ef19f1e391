// Who says what in a transcript, a chat, subtitles or a mail thread.
import { LINE_END } from "../lines.ts";
import { normalize } from "../normalize.ts";
import type { Span } from "../spans.ts";

/**
 * What one person says or writes at a stretch. One with no speaker and no time is plain text, such as a title.
 * Turns of one speaker that stand on one line, as the cues of subtitles do, run on: a sentence may cross them.
 */
export interface Turn extends Span {
  speaker?: string | null;
  /** Seconds into the recording. */
  startTime?: number | null;
  endTime?: number | null;
}

export interface Conversation {
  /** They ascend and do not overlap. What stands between them, such as labels, times and headers, is in no sentence. */
  turns?: Turn[] | null;
  /** The turns are prose, as in mail, and not speech or chat. Their lines may open with the > of a quotation. */
  isWritten?: boolean | null;
}

const QUOTE_MARKS = /^[ \t]*>[> \t]*/gm;

/** The stretches that no sentence crosses. */
export function runsOf(text: string, turns: Turn[]): Turn[] {
  const runs: Turn[] = [];
  for (const turn of turns) {
    const last = runs.at(-1);
    const gap = text.slice(last?.end, turn.start);
    const runsOn = last && (last.speaker ?? null) === (turn.speaker ?? null) && !gap.trim() && gap.search(LINE_END) < 0;
    if (runsOn) last.end = turn.end;
    else runs.push({ ...turn });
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

/** A sentence as it is scored, encoded, cached and quoted. */
export function readSentence(text: string, span: Span, conversation?: Conversation | null): string {
  return normalize(sliceOf(text, span, conversation));
}
