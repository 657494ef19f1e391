import type { Structure } from "../formats/extract.ts";
import { rulesFor } from "../languages/index.ts";
import { LINE_END } from "../lines.ts";
import { normalize } from "../normalize.ts";
import { endsInStop, LIST_ITEM } from "../punctuation.ts";
import type { Span } from "../spans.ts";
import { turnAt } from "../turns/turns.ts";
import { scoringWords } from "../words.ts";

interface List {
  /** The kind of marker that its items have. */
  style: string;
  /** The index of the sentence that introduces it, or -1. */
  leadIn: number;
}

const ENDS_IN_COLON = /[:：][*_]{0,2}$/;
const FIRST_MARKER = /^\(?[1aAi一][.)/、]/;
const MAX_MARKER_LENGTH = 8;
/** An item that a file marked, or a line that only its place shows to be one. */
const STYLES = { marked: "marked", bare: "bare" };

/**
 * For each sentence that opens a list's item, the index of the list's lead-in, such as "Never:"; and -1 for the rest.
 * A file may mark the items, and nobody's list goes on in another person's turn.
 */
export function findLeadIns(
  text: string,
  spans: Span[],
  isHeading: boolean[],
  language: string,
  structure?: Structure | null,
) {
  const leadIns = spans.map(() => -1);
  const marked = new Set(structure?.items);
  const turns = structure?.turns;
  const turnOf = (at: number) => turns?.[turnAt(turns, spans[at].start)];
  const read = (at: number) => normalize(text.slice(spans[at].start, spans[at].end));
  const { listCues } = rulesFor(language);
  const hasCue = (line: string) => listCues.test(scoringWords(line).join(" "));
  /** The outermost first. */
  let open: List[] = [];
  let isInterrupted = false;
  let previousStyle = spans.length > 1 ? markerStyle(read(0), open) : undefined;

  for (let at = 1; at < spans.length; at++) {
    const [turn, turnAbove] = [turnOf(at), turnOf(at - 1)];
    if (turn?.speaker !== turnAbove?.speaker || turn?.age !== turnAbove?.age) {
      open = [];
      previousStyle = markerStyle(read(at), open);
      continue;
    }
    const gap = text.slice(spans[at - 1].end, spans[at].start);
    const lineEnds = gap === " " ? 0 : (gap.match(LINE_END)?.length ?? 0);
    if (lineEnds === 0 && !opensInlineItem(text.slice(spans[at].start, spans[at].start + MAX_MARKER_LENGTH))) {
      previousStyle = undefined;
      continue;
    }
    const [above, line] = [read(at - 1), read(at)];
    if (lineEnds === 0 && previousStyle === undefined && FIRST_MARKER.test(line)) isInterrupted = true;
    const followsColon = ENDS_IN_COLON.test(above);
    const isUnfinished = !endsInStop(line) || /^\p{Ll}/u.test(line);
    const goesOnBare = open.at(-1)?.style === STYLES.bare && !isInterrupted && (lineEnds === 1 || isUnfinished);
    const opensBare = followsColon && (isUnfinished || hasCue(above));
    const isBare = (goesOnBare || opensBare) && !ENDS_IN_COLON.test(line);
    const style = isHeading[at]
      ? undefined
      : (markerStyle(line, open) ?? (marked.has(spans[at].start) ? STYLES.marked : isBare ? STYLES.bare : undefined));

    if (isHeading[at]) open = [];
    else if (!style) isInterrupted ||= lineEnds > 1 && !/(?<!>)[ \t]$/.test(gap);
    else {
      // Numbers go on after a paragraph between two items, and bullets do not.
      const isNumbered = /\w/.test(style) && style !== STYLES.marked && style !== STYLES.bare;
      if (isInterrupted && (!isNumbered || FIRST_MARKER.test(line))) open = [];
      const level = open.findLastIndex((list) => list.style === style);
      const followsItem = previousStyle !== undefined;
      const introduces =
        followsColon || (!followsItem && (hasCue(above) || (!isHeading[at - 1] && !endsInStop(above))));
      if (level >= 0 && !followsColon) open.length = level + 1;
      else {
        if (level >= 0 && !followsItem) open.length = level;
        open.push({ style, leadIn: introduces ? at - 1 : (open.at(-1)?.leadIn ?? -1) });
      }
      // Where nothing shows the depth, "Don't:" stands beside "Do:" and not under it.
      if (ENDS_IN_COLON.test(line)) open.length = open.findIndex((list) => list.style === style) + 1;
      leadIns[at] = open[open.length - 1].leadIn;
      isInterrupted = false;
    }
    previousStyle = style;
  }
  return leadIns;
}

/** Inside a line, a dash opens a speaker's words and not an item. */
function opensInlineItem(opening: string): boolean {
  return !/^[-*+–]/.test(opening) && LIST_ITEM.test(opening.replace(/\s/, " "));
}

/** "(a)" and "(b)" have one style, and "1." another. */
function markerStyle(line: string, open: List[]): string | undefined {
  const marker = LIST_ITEM.exec(line)?.[0].trim();
  const lettered = marker
    ?.replace(/[a-zđ]+/, "a")
    .replace(/[A-H]/, "A")
    .replace(/[\d一二三四五六七八九十]+/, "1");
  const roman = marker?.replace(/[ivx]+/, "i");
  const isRoman = /[ivx]{2}/.test(marker ?? "") || marker === roman || open.some(({ style }) => style === roman);
  return isRoman && /[ivx]/.test(marker ?? "") ? roman : lettered;
}
