import { superscript } from "../extract.ts";

/** A run of text as pdf.js gives it. */
export interface Item {
  str: string;
  dir: string;
  transform: number[];
  width: number;
  height: number;
  fontName: string;
}

/** Text on one baseline. Distances are in points, and `y` rises up the page. */
export interface Span {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

export interface Face {
  isMonospaced: boolean;
  isBitmap: boolean;
}

export interface Run extends Span {
  font: string;
  isMonospaced: boolean;
}

/** Runs with no gutter between them. Its size and font are those of the longest, and it is monospaced if all are. */
export interface Line extends Run {
  page: number;
  /** Its parts between gaps that are wider than a space. */
  cells: Span[];
  /** The raised text in it, which may point to footnotes. */
  marks: string[];
  /** What stood above it was left out, and no sentence runs across. */
  followsDisplay?: boolean;
  /** In a table: "data" is no prose, and an "opening" is the first line of a cell that holds some. */
  role?: "data" | "opening";
}

/** How the main text is set. */
export interface Body {
  size: number;
  font: string;
  /** From one baseline to the next, in sizes. */
  leading: number;
}

/** In sizes of the type. A gutter is wider than any space, and a superscript lies within the drift. */
export const GAP = { space: 0.15, cell: 0.8, gutter: 2.5, drift: 0.6 };
/** Of the main text's size. */
export const SMALLER = 0.93;
export const LOWER_CASE = /^[("“‘]?\p{Ll}/u;
/** Word draws its bullets from a symbol font, at private code points. */
export const BULLET = /^[•◦▪▫‣●○■□►▶▸➢❖\uf0a7\uf0b7] ?/;
const USUAL_LEADING = 1.2;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
/** In points. Nobody reads smaller type, unless the whole page is drawn at such a scale. */
const MIN_SIZE = 2.5;
/** TeX's older fonts draw an accent by itself, before its letter. */
const ACCENTS: Record<string, string> = { "´": "\u0301", "¨": "\u0308", ˆ: "\u0302", "˜": "\u0303", ˇ: "\u030c" };
/** TeX's bitmap fonts do not say what they draw, and have these where ASCII has control characters. */
const TEX_LETTERS: Record<number, string> = {
  16: "“",
  17: "”",
  21: "–",
  22: "—",
  27: "ff",
  28: "fi",
  29: "fl",
  30: "ffi",
  31: "ffl",
};

/** A page's lines, in the order in which they are drawn. */
export function linesOf(runs: Run[], page: number): Line[] {
  const rows: Run[][] = [];
  // The row's extent, on the baseline of its largest type.
  let reach: Span | undefined;
  for (const run of runs) {
    const row = rows[rows.length - 1];
    if (reach && adjoins(row[row.length - 1], reach, run)) {
      row.push(run);
      const { y, size } = run.size > reach.size ? run : reach;
      reach = { text: "", y, size, left: Math.min(reach.left, run.left), right: Math.max(reach.right, run.right) };
    } else {
      rows.push([run]);
      reach = run;
    }
  }
  return rows.map((drawn) => {
    const row = fromLeft(drawn);
    const main = mainOf(row);
    const cells = splitWhere(row, (last, run) => gapBetween(last, run) > GAP.cell * main.size);
    return {
      ...joined(cells.map(spanOf)),
      page,
      y: main.y,
      size: main.size,
      font: main.font,
      isMonospaced: main.isMonospaced && row.every(({ isMonospaced, text }) => isMonospaced || !/\p{L}/u.test(text)),
      marks: row.filter((run) => isRaised(run, main)).flatMap(({ text }) => text.split(/[, ]+/)),
    };
  });
}

/** What a line has from its cells. */
export function joined(cells: Span[]): Pick<Line, "text" | "left" | "right" | "cells"> {
  return { ...extentOf(cells), cells, text: cells.map(({ text }) => text).join(" ") };
}

export function extentOf(spans: Pick<Span, "left" | "right">[]): Pick<Span, "left" | "right"> {
  return {
    left: spans.reduce((least, { left }) => Math.min(least, left), Infinity),
    right: spans.reduce((most, { right }) => Math.max(most, right), -Infinity),
  };
}

/** Some programs draw a line's marks or its dots out of turn. */
function fromLeft(row: Run[]): Run[] {
  const isOutOfTurn = row.some((run, at) => at > 0 && run.right < row[at - 1].left + 0.5);
  return isOutOfTurn && !row.some(({ text }) => RIGHT_TO_LEFT.test(text))
    ? row.toSorted((a, b) => a.left - b.left)
    : row;
}

/** Neighbours stay together unless they are parted. */
export function splitWhere<Part>(all: Part[], areParted: (last: Part, next: Part) => boolean): Part[][] {
  const groups: Part[][] = [];
  for (const [at, part] of all.entries()) {
    if (at === 0 || areParted(all[at - 1], part)) groups.push([part]);
    else groups[groups.length - 1].push(part);
  }
  return groups;
}

/** From one baseline down to the other, in sizes of the first. */
export function dropBetween(line: Line, next: Line): number {
  return next.page === line.page ? (line.y - next.y) / line.size : -Infinity;
}

/** As the next line of a paragraph does. */
export function standsBelow(line: Line, next: Line, { leading }: Body): boolean {
  const drop = dropBetween(line, next);
  return drop > 0.5 && drop <= 1.2 * leading && next.left < line.right && next.right > line.left;
}

export function measureBody(pages: Line[][]): Body {
  const lines = pages.flat();
  // A manual may hold more code than prose.
  const weightOf = ({ text, isMonospaced }: Line) => text.length * (isMonospaced ? 0.2 : 1);
  const size = commonest(lines.map((line) => [line.size, weightOf(line)])) ?? 1;
  const font = commonest(lines.map((line) => [line.font, weightOf(line)])) ?? "";
  const steps = lines.slice(1).flatMap((line, at): [number, number][] => {
    const step = Math.round((20 * (lines[at].y - line.y)) / size) / 20;
    // A line that opens with a capital may open a paragraph, so it counts for less.
    return line.size === size && step > 0.8 && step < 3 ? [[step, /^\p{Lu}/u.test(line.text) ? 0.1 : 1]] : [];
  });
  return { size, font, leading: commonest(steps) ?? USUAL_LEADING };
}

/** Those that run in the page's main direction, turned upright. The others are watermarks and stamps. */
export function runsOf(items: Item[], faceOf: (font: string) => Face): Run[] {
  const visible = items.filter(({ str }) => str.trim());
  const angleOf = ({ dir, transform: [a, b] }: Item) =>
    Math.round(Math.atan2(b, a) / (Math.PI / 12)) - (dir === "ttb" ? 6 : 0);
  const angle = commonest(visible.map((item) => [angleOf(item), item.str.length])) ?? 0;
  const [cos, sin] = [Math.cos((angle * Math.PI) / 12), Math.sin((angle * Math.PI) / 12)];
  const runs = visible
    .filter((item) => angleOf(item) === angle)
    .map(({ str, dir, width, height, fontName: font, transform: [, , c, d, x, y] }) => {
      const { isMonospaced, isBitmap } = faceOf(font);
      const text =
        isBitmap && /[a-z]{2}|\d/.test(str)
          ? str.replace(/\p{Cc}/gu, (code) => TEX_LETTERS[code.charCodeAt(0)] ?? code)
          : str;
      const left = x * cos + y * sin;
      const [length, across] = dir === "ttb" ? [height, width] : [width, d * cos - c * sin];
      const size = Math.round(10 * Math.abs(across)) / 10;
      return {
        text,
        left,
        right: left + length,
        y: y * cos - x * sin,
        size,
        font,
        isMonospaced,
      };
    });
  // A font can misstate its size, but not the width of its letters.
  const isLegible = ({ text, size, left, right }: Run) => size >= MIN_SIZE || right - left >= text.length * MIN_SIZE;
  return runs.some(({ size }) => size > 2 * MIN_SIZE) ? runs.filter(isLegible) : runs;
}

function adjoins(last: Run, reach: Span, next: Run): boolean {
  const isNear = (span: Span) => {
    const size = Math.max(span.size, next.size);
    const gap = gapBetween(span, next) / size;
    // Type of one size, on another baseline and not close by, is in another column.
    const drift = span.size === next.size && Math.abs(gap) > GAP.cell ? GAP.space : GAP.drift;
    return Math.abs(next.y - span.y) < drift * size && gap < GAP.gutter;
  };
  // A drop capital is near to the lines below its own.
  return isNear(last) || (reach.size < 1.8 * last.size && isNear(reach));
}

/** Whichever way the script runs. */
function gapBetween(a: Span, b: Span): number {
  return Math.max(b.left - a.right, a.left - b.right);
}

/** The longest run, unless that is an exponent of the one before. */
function mainOf(row: Run[]): Run {
  const lengthAt = (at: number) => (at > 0 && isRaised(row[at], row[at - 1]) ? 0 : row[at].text.length);
  return row[row.reduce((best, _, at) => (lengthAt(at) > lengthAt(best) ? at : best), 0)];
}

function isRaised(run: Span, main: Span): boolean {
  return run.y > main.y + (run.size < 0.9 * main.size ? 0.15 : 0.3) * main.size && run.size <= main.size;
}

function isLowered(run: Span, main: Span): boolean {
  return run.size < 0.9 * main.size && run.y < main.y - 0.08 * main.size;
}

function spanOf(runs: Run[]): Span {
  const main = mainOf(runs);
  return { ...extentOf(runs), text: textOf(runs, main), y: main.y, size: main.size };
}

const NOTE_MARKS = /^(?:\d|[*∗†‡])[\d*∗†‡,–\- ]*$/;
const BEFORE_NOTE_MARK = /(?:\p{L}{3}|[.,;:!?”’"。，]|\p{L}{2}\)|\d{4}\))$/u;
/** Units whose names are long enough to pass for words. */
const UNIT =
  /(?:^|[\s\d/])(?:(?:kilo|centi|milli)?met(?:re|er)s?|miles?|inch(?:es)?|feet|foot|yards?|sec|sin|cos|tan|chi)$/;
/** Of an ordinal or a brand. */
const ENDING = /^(?:st|nd|rd|th|e|er|re|TM|SM|ère|ème|nde?|[oa]s?)$/;

function textOf(row: Run[], main: Run): string {
  const isSpaced = (last: Span, run: Span) => gapBetween(last, run) > GAP.space * main.size;
  // An exponent's sign and its digits often come from two fonts.
  const parts = splitWhere(
    row,
    (last, run) => !isRaised(last, main) || !isRaised(run, main) || isSpaced(last, run),
  ).map((runs) => ({ ...runs[0], right: runs[runs.length - 1].right, text: runs.map(({ text }) => text).join("") }));
  // An exponent and an index are stacked too, but directly after their letter.
  const isFraction = (at: number) =>
    areStacked(parts[at], parts[at + 1], main) &&
    (at === 0 || isSpaced(parts[at - 1], parts[at]) || !/\p{L}$/u.test(parts[at - 1].text.slice(-2)));
  const texts = parts.map((part, at) => {
    const last = parts[at - 1];
    const space = last && isSpaced(last, part) ? " " : "";
    if (isFraction(at - 1)) return `/${part.text}`;
    if (isFraction(at)) return ` ${part.text}`;
    const before = last?.text.slice(-12) ?? "";
    if (isLowered(part, main) && !space && /\d$/.test(before)) {
      return part.text.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
    }
    return isRaised(part, main)
      ? part.text.replace(/\S(?:.*\S)?/, (text) => raisedText(text, before, space))
      : space + part.text;
  });
  return texts
    .join("")
    .replace(/([´¨ˆ˜ˇ]) ?(\p{L})/gu, (_, accent, letter) => (letter + ACCENTS[accent]).normalize())
    .replace(/\s+/g, " ")
    .trim();
}

/** Two numbers centred one above the other. */
function areStacked(upper: Span | undefined, lower: Span | undefined, main: Span): boolean {
  if (!upper || !lower || !isRaised(upper, main) || lower.y > main.y - 0.3 * main.size) return false;
  return /^\d+$/.test(upper.text + lower.text) && Math.abs(upper.left + upper.right - lower.left - lower.right) < 1;
}

/** After a word or a stop it marks a footnote. After a number or a unit it is a power. */
function raisedText(text: string, before: string, space: string): string {
  const isPower = /^[23]$/.test(text) && UNIT.test(before);
  if (NOTE_MARKS.test(text) && BEFORE_NOTE_MARK.test(before) && !isPower) return "";
  const raised = superscript(text.replace(/^–/, "−").replace(/^\+(?=\d+$)/, ""));
  if (!/^[\p{L}\d(+−–-]/u.test(raised) || space || !/\d$/.test(before) || ENDING.test(text)) return space + raised;
  // Unicode has no raised form of most exponents.
  return /^[-−–]?[\p{L}\d.,]+$/u.test(text) ? `^${text}` : `^(${text})`;
}

function commonest<Value>(weighted: [Value, number][]): Value | undefined {
  const totals = new Map<Value, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1]).at(0)?.[0];
}
