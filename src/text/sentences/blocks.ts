import type { LanguageRules } from "../languages/rules.ts";
import { LINE_END, type Line, opensInLowerCase, paragraphsOf } from "../lines.ts";
import { CLOSERS, endsInStop, STOPS, SURE_STOPS } from "../punctuation.ts";
import type { Span } from "../spans.ts";

const BULLET =
  /^(?:[•◦▪▫‣⁃●○■□►▶✓✔・]|[\d一二三四五六七八九十]{1,3}、|[-*+–—]\s|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})\)\s|\d{1,3}(?:\.\d{1,2})*\.\s)/u;
const MARKED_HEADING = /^#{1,6}\s|^[-=_*~]{3,}$/;
const INNER_STOP = new RegExp(String.raw`[${STOPS}][${CLOSERS}]{0,4}\s|[${SURE_STOPS}]`, "u");

/**
 * Divides a text into the stretches that no sentence crosses: paragraphs, headings and list items.
 * A line end is such a division, unless the line was merely wrapped there.
 */
export function findBlocks(text: string, rules: LanguageRules, keepsParagraphs: boolean): Span[] {
  const blocks: Span[] = [];
  const paragraphs = keepsParagraphs ? paragraphsOf(text) : joinSpacedLines(text, paragraphsOf(text), rules);
  const pageMargin = findPageMargin(paragraphs);
  for (const lines of paragraphs) {
    const runsOn = lines.length === 1 ? [] : findWraps(lines, measureLayout(lines, pageMargin), rules);
    lines.forEach(({ start, end }, index) => {
      if (runsOn[index - 1]) blocks[blocks.length - 1].end = end;
      else blocks.push({ start, end });
    });
  }
  return blocks;
}

/** Text copied from a PDF, or saved with its line ends doubled, has a blank line after each wrapped line. */
function joinSpacedLines(text: string, paragraphs: Line[][], rules: LanguageRules): Line[][] {
  const isLoneLine = (lines: Line[]) => lines.length === 1 && lines[0].width <= WRAP_WIDTHS.most;
  const runs: Line[][][] = [];
  paragraphs.forEach((lines, at) => {
    const above = paragraphs[at - 1];
    const isSpaced = above && isLoneLine(above) && isLoneLine(lines);
    if (isSpaced && text.slice(above[0].end, lines[0].start).match(LINE_END)?.length === 2) runs.at(-1)?.push(lines);
    else runs.push([lines]);
  });
  const wrapped = runs.flatMap((run) => (run.length > 1 && isSpacedProse(run.flat(), rules) ? run : []));
  if (wrapped.length === 0) return paragraphs;
  const margin = marginOf(wrapped.flat());
  // A short paragraph shows too little by itself, but is wrapped like the others.
  const known = new Set(wrapped);
  const sharesMargin = (lines: Line[]) =>
    RAGGEDNESS * Math.max(margin, marginOf(lines)) < Math.min(margin, marginOf(lines));
  return runs.flatMap((run) => (known.has(run[0]) || sharesMargin(run.flat()) ? [run.flat()] : run));
}

/** Its lines are full wherever they break a sentence, and it has stops inside them or is cut where no item would end. */
function isSpacedProse(lines: Line[], rules: LanguageRules): boolean {
  const { isFull } = measureLayout(lines, Infinity);
  const broken = breaksOf(lines).filter((index) => {
    const [line, next] = [lines[index], lines[index + 1]];
    const runsOn = opensInLowerCase(next) || CASELESS_OPENING.test(next.text);
    return runsOn && !endsInStop(line.text) && !/[:;：；]$/.test(line.text) && !BULLET.test(next.text);
  });
  const full = broken.filter(isFull);
  const isPlain = (index: number) =>
    [lines[index], lines[index + 1]].some(({ text }) => INNER_STOP.test(text.slice(0, -1))) ||
    (rules.joiners.has(lastWord(lines[index])) && !/[,;] \S+$/.test(lines[index].text));
  return full.length >= MIN_SHARE_FULL * broken.length && full.some(isPlain) && lines.some(hasStop);
}

/** For each line but the last, whether it runs on into the next. */
function findWraps(lines: Line[], layout: Layout, rules: LanguageRules): boolean[] {
  const isList = lines.filter((line) => BULLET.test(line.text)).length > 1;
  const runsOn: boolean[] = [];
  // Only prose is wrapped, and prose comes to a stop; so the lines are read from the last.
  let stopFollows = false;
  for (let index = lines.length - 2; index >= 0; index--) {
    const [line, next] = [lines[index], lines[index + 1]];
    stopFollows = hasStop(next) || (runsOn[index + 1] === true && stopFollows);
    // A wrap can also bring "(2)" or a dash to the start of a line.
    const mayBeInline = layout.isWrapped(index) && !/[.:]$/.test(line.text) && (!isList || next.text.startsWith("("));
    const endsItem = BULLET.test(line.text) && /[;,](?: \p{L}{1,4})?$/u.test(line.text);
    const opensItem = BULLET.test(next.text) && (endsItem || !mayBeInline);
    const marked = opensItem || MARKED_HEADING.test(line.text) || MARKED_HEADING.test(next.text);
    const isProse =
      stopFollows ||
      layout.meetsPageMargin(index) ||
      layout.isSolid ||
      (INNER_STOP.test(line.text) && layout.isWrapped(index));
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

function hasStop(line: Line): boolean {
  return endsInStop(line.text) || INNER_STOP.test(line.text);
}

/** "The pump", but not "The Hague". */
function opensSentence(line: Line, rules: LanguageRules): boolean {
  const opener = /^["“]?(\p{Lu}\p{L}*),? (?!\p{Lu})/u.exec(line.text)?.[1];
  return opener !== undefined && rules.openers.has(opener.toLowerCase());
}

function looksLikeHeading(line: Line): boolean {
  return line.text.split(" ").length <= 3 && !opensInLowerCase(line);
}

function endsInTitle(line: Line, rules: LanguageRules): boolean {
  return line.text.endsWith(".") && rules.titles.has(lastWord(line).slice(0, -1).toLowerCase());
}

function lastWord(line: Line): string {
  return line.text.slice(line.text.lastIndexOf(" ") + 1);
}

/** What the widths of a paragraph's lines say about the break after each. */
interface Layout {
  /** The next word would hardly have fitted. */
  isFull(index: number): boolean;
  /** The next word would not have fitted, at a width that people wrap to. */
  reachesUsualMargin(index: number): boolean;
  /** The next word would not have fitted, at the width that the whole text is wrapped to. */
  meetsPageMargin(index: number): boolean;
  /** Full, where other breaks show that the text is wrapped. */
  isWrapped(index: number): boolean;
  /** Filled to the margin on every line, as no list is. */
  isSolid: boolean;
}

const WRAP_WIDTHS = { least: 28, usual: 60, most: 160 };
/** Proportional fonts, and wrappers that even out the margin, break lines a little early. */
const RAGGEDNESS = 0.85;
/** Of the spaced lines that break a sentence. The others may be headings. */
const MIN_SHARE_FULL = 0.7;
/** About the columns of a word, where no space shows its end. */
const UNSPACED_WORD = 4;
/** From Hebrew and Arabic to Korean. */
const CASELESS_OPENING = /^[\u0590-\u1dff\u3000-\ud7ff\uff00-\uffef]/;

/** The width to which a text's prose is wrapped, or infinity. */
function findPageMargin(paragraphs: Line[][]): number {
  const margin = marginOf(paragraphs.flat());
  if (margin < WRAP_WIDTHS.usual || margin > WRAP_WIDTHS.most) return Infinity;
  const showsWrap = (lines: Line[]) =>
    !opensInLowerCase(lines[0]) &&
    breaksOf(lines).some((index) => reach(lines, index) > margin && breaksSentence(lines, index));
  return paragraphs.some(showsWrap) ? margin : Infinity;
}

function measureLayout(lines: Line[], pageMargin: number): Layout {
  const margin = marginOf(lines);
  const mayBeMargin = margin >= WRAP_WIDTHS.least && margin <= WRAP_WIDTHS.most;
  const isFull = (index: number) => mayBeMargin && reach(lines, index) > RAGGEDNESS * margin;
  const reachesUsualMargin = (index: number) =>
    isFull(index) && reach(lines, index) > Math.max(margin, WRAP_WIDTHS.usual);
  const meetsPageMargin = (index: number) => reach(lines, index) > pageMargin;
  const breaks = breaksOf(lines);
  const showsWrap =
    breaks.some((index) => isFull(index) && breaksSentence(lines, index)) || fillsWithoutCase(lines, isFull);
  return {
    isFull,
    reachesUsualMargin,
    meetsPageMargin,
    isWrapped: (index) => meetsPageMargin(index) || (showsWrap && isFull(index)),
    isSolid: breaks.length >= (lines[0].isUnspaced ? 2 : 3) && showsWrap && breaks.every(reachesUsualMargin),
  };
}

function marginOf(lines: Line[]): number {
  // A wrapper leaves a long address whole, past the margin.
  const canWrap = ({ text, isUnspaced }: Line) => isUnspaced || text.includes(" ");
  return lines.reduce((widest, line) => (line.width > widest && canWrap(line) ? line.width : widest), 0);
}

/** The width that a line would have with the next line's first word. */
function reach(lines: Line[], index: number): number {
  const { text, isUnspaced } = lines[index + 1];
  return lines[index].width + (isUnspaced ? UNSPACED_WORD : 1 + text.split(" ", 1)[0].length);
}

function breaksOf(lines: Line[]): number[] {
  return lines.slice(1).map((_, index) => index);
}

/** With no small letters to show a broken sentence, the sign is that lines with no stop are all full, but for a heading. */
function fillsWithoutCase(lines: Line[], isFull: (index: number) => boolean): boolean {
  const opensCaseless = (index: number) => CASELESS_OPENING.test(lines[index + 1].text);
  const open = breaksOf(lines).filter((index) => opensCaseless(index) && !endsInStop(lines[index].text));
  return open.filter(isFull).length >= 2 && open.every((index) => index === 0 || isFull(index));
}

function breaksSentence(lines: Line[], index: number): boolean {
  return !endsInStop(lines[index].text) && opensInLowerCase(lines[index + 1]);
}
