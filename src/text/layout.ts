import { type Line, opensInLowerCase } from "./lines.ts";
import { endsInStop } from "./punctuation.ts";

/** What the widths of a paragraph's lines say about the break after each. */
export interface Layout {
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
/** About the columns of a word, where no space shows its end. */
const UNSPACED_WORD = 4;
/** From Hebrew and Arabic to Korean. */
const CASELESS_OPENING = /^[\u0590-\u1dff\u3000-\ud7ff\uff00-\uffef]/;

/** The width to which a text's prose is wrapped, or infinity. */
export function findPageMargin(paragraphs: Line[][]): number {
  const margin = marginOf(paragraphs.flat());
  if (margin < WRAP_WIDTHS.usual || margin > WRAP_WIDTHS.most) return Infinity;
  const showsWrap = (lines: Line[]) =>
    !opensInLowerCase(lines[0]) &&
    breaksOf(lines).some((index) => reach(lines, index) > margin && breaksSentence(lines, index));
  return paragraphs.some(showsWrap) ? margin : Infinity;
}

export function measureLayout(lines: Line[], pageMargin: number): Layout {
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
