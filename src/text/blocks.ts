import type { LanguageRules } from "./languages/rules.ts";
import { CLOSERS, endsInStop, STOPS, WIDE_STOPS } from "./punctuation.ts";
import { type Span, trimSpan } from "./span.ts";

interface Line extends Span {
  /** Trimmed and in NFC. */
  text: string;
  /** Its columns, with the indent. */
  width: number;
}

const LINE_END = /\r\n|[\n\r\v\f\u2028\u2029]/g;
const BULLET = /^(?:[•◦▪▫‣⁃●○■□►▶✓✔]|[-*+–—]\s|\(?(?:\d{1,3}|[a-z])\)\s|\d{1,3}(?:\.\d{1,2})*\.\s)/u;
const MARKED_HEADING = /^#{1,6}\s|^[-=_*~]{3,}$/;
const INNER_STOP = new RegExp(String.raw`[${STOPS}][${CLOSERS}]{0,4}\s|[${WIDE_STOPS}]`, "u");
const WRAP_WIDTHS = { least: 28, usual: 60, most: 160 };
/** Proportional fonts, and wrappers that even out the margin, break lines a little early. */
const RAGGEDNESS = 0.85;

/**
 * Divides a text into the stretches that no sentence crosses: paragraphs, headings and list items.
 * A line end is such a division, unless the line was merely wrapped there.
 */
export function findBlocks(text: string, rules: LanguageRules): Span[] {
  const blocks: Span[] = [];
  for (const lines of paragraphsOf(text)) {
    const runsOn = findWraps(lines, rules);
    lines.forEach(({ start, end }, index) => {
      if (runsOn[index - 1]) blocks[blocks.length - 1].end = end;
      else blocks.push({ start, end });
    });
  }
  return blocks;
}

function paragraphsOf(text: string): Line[][] {
  const paragraphs: Line[][] = [[]];
  let start = 0;
  for (const lineEnd of `${text}\n`.matchAll(LINE_END)) {
    const span = trimSpan(text, { start, end: lineEnd.index });
    const content = text.slice(span.start, span.end).normalize("NFC");
    const indent = text.slice(start, span.start).replace("\ufeff", "").length;
    if (content) paragraphs[paragraphs.length - 1].push({ ...span, text: content, width: indent + content.length });
    else paragraphs.push([]);
    start = lineEnd.index + lineEnd[0].length;
  }
  return paragraphs;
}

/** For each line but the last, whether it runs on into the next. */
function findWraps(lines: Line[], rules: LanguageRules): boolean[] {
  if (lines.length < 2) return [];
  const layout = measureLayout(lines);
  const isList = lines.filter((line) => BULLET.test(line.text)).length > 1;
  const runsOn: boolean[] = [];
  // Only prose is wrapped, and prose comes to a stop; so the lines are read from the last.
  let stopFollows = false;
  for (let index = lines.length - 2; index >= 0; index--) {
    const [line, next] = [lines[index], lines[index + 1]];
    stopFollows = hasStop(next) || (runsOn[index + 1] === true && stopFollows);
    const opensItem = BULLET.test(next.text) && (isList || !layout.isWrapped(index) || /[.:]$/.test(line.text));
    const marked = opensItem || MARKED_HEADING.test(line.text) || MARKED_HEADING.test(next.text);
    const isProse = stopFollows || layout.isSolid || (INNER_STOP.test(line.text) && layout.isWrapped(index));
    runsOn[index] = !marked && isProse && continues(lines, index, layout, rules);
  }
  return runsOn;
}

function continues(lines: Line[], index: number, layout: Layout, rules: LanguageRules): boolean {
  const [line, next] = [lines[index], lines[index + 1]];
  if (endsInStop(line.text)) return layout.isWrapped(index) || endsInTitle(line, rules);
  const leansOnNext = line.text.endsWith(",") || rules.joiners.has(lastWord(line));
  if (opensInLowerCase(next)) return layout.isFull(index) || leansOnNext || !looksLikeHeading(line);
  if (!layout.isFull(index)) return leansOnNext && !looksLikeHeading(line);
  if (leansOnNext) return true;
  const standsAlone = !INNER_STOP.test(line.text) && !opensInLowerCase(line);
  const mayBeHeading = standsAlone && (index === 0 || endsInStop(lines[index - 1].text));
  if (mayBeHeading && opensSentence(next, rules)) return false;
  return layout.isWrapped(index) || (layout.reachesUsualMargin(index) && !opensSentence(next, rules));
}

type Layout = ReturnType<typeof measureLayout>;

function measureLayout(lines: Line[]) {
  // A wrapper leaves a long address whole, past the margin.
  const margin = lines.reduce((widest, { text, width }) => (text.includes(" ") ? Math.max(widest, width) : widest), 0);
  const reach = (index: number) => lines[index].width + 1 + lines[index + 1].text.split(" ", 1)[0].length;
  const isFull = (index: number) =>
    margin >= WRAP_WIDTHS.least && margin <= WRAP_WIDTHS.most && reach(index) > RAGGEDNESS * margin;
  const reachesUsualMargin = (index: number) => isFull(index) && reach(index) > Math.max(margin, WRAP_WIDTHS.usual);
  const breaks = lines.slice(1).map((_, index) => index);
  const breaksMidSentence = breaks.some(
    (index) => isFull(index) && !endsInStop(lines[index].text) && opensInLowerCase(lines[index + 1]),
  );
  return {
    isFull,
    reachesUsualMargin,
    isWrapped: (index: number) => breaksMidSentence && isFull(index),
    /** Filled to the margin on every line, as no list is. */
    isSolid: breaks.length >= 3 && breaksMidSentence && breaks.every(reachesUsualMargin),
  };
}

function hasStop(line: Line): boolean {
  return endsInStop(line.text) || INNER_STOP.test(line.text);
}

function opensInLowerCase(line: Line): boolean {
  // Not "iPhone" or "eBay", which open sentences as they are.
  return /^[("“‘]?\p{Ll}(?!\p{Lu})/u.test(line.text);
}

/** "The pump", but not "The Hague". */
function opensSentence(line: Line, rules: LanguageRules): boolean {
  const opener = /^["“]?(\p{Lu}\p{L}*),? (?!\p{Lu})/u.exec(line.text)?.[1];
  return opener !== undefined && rules.openers.has(opener.toLowerCase());
}

function looksLikeHeading(line: Line): boolean {
  return line.text.length < WRAP_WIDTHS.least && line.text.split(" ").length <= 3 && !opensInLowerCase(line);
}

function endsInTitle(line: Line, rules: LanguageRules): boolean {
  return line.text.endsWith(".") && rules.titles.has(lastWord(line).slice(0, -1).toLowerCase());
}

function lastWord(line: Line): string {
  return line.text.slice(line.text.lastIndexOf(" ") + 1);
}
