import { superscript } from "../extract.ts";

/** A run of text as pdf.js gives it. */
interface Item {
  str: string;
  transform: number[];
  width: number;
  fontName: string;
}

/** Text on one baseline, with no wide gap in it. Distances are in points, and `y` rises up the page. */
export interface Line {
  text: string;
  page: number;
  left: number;
  right: number;
  y: number;
  /** Those of its longest run. */
  size: number;
  font: string;
}

/** How the main text is set. */
export interface Body {
  size: number;
  font: string;
  /** From one baseline to the next, in sizes. */
  leading: number;
}

type Run = Omit<Line, "page">;

/** In sizes of the type. A gutter is wider than any space, and a superscript lies within the drift. */
const GAP = { space: 0.15, gutter: 2.5, drift: 0.6 };
const USUAL_LEADING = 1.2;
/** TeX's older fonts draw an accent by itself, before its letter. */
const ACCENTS: Record<string, string> = { "´": "\u0301", "¨": "\u0308", ˆ: "\u0302", "˜": "\u0303", ˇ: "\u030c" };

/** A page's lines, in the order in which they are drawn. */
export function linesOf(items: Item[], page: number): Line[] {
  const rows: Run[][] = [];
  for (const run of runsOf(items)) {
    const row = rows.at(-1);
    if (row && adjoins(row[row.length - 1], run)) row.push(run);
    else rows.push([run]);
  }
  return rows.map((row) => {
    const main = row.reduce((longest, run) => (run.text.length > longest.text.length ? run : longest));
    const left = row.reduce((least, run) => Math.min(least, run.left), Infinity);
    const right = row.reduce((most, run) => Math.max(most, run.right), -Infinity);
    return { ...main, page, left, right, text: textOf(row, main) };
  });
}

export function measureBody(pages: Line[][]): Body {
  const lines = pages.flat();
  const size = commonest(lines.map(({ size, text }) => [size, text.length])) ?? 1;
  const font = commonest(lines.map(({ font, text }) => [font, text.length])) ?? "";
  const steps = lines.slice(1).flatMap((line, at): [number, number][] => {
    const step = Math.round((20 * (lines[at].y - line.y)) / size) / 20;
    // A line that opens with a capital may open a paragraph, so it counts for less.
    return line.size === size && step > 0.8 && step < 3 ? [[step, /^\p{Lu}/u.test(line.text) ? 0.1 : 1]] : [];
  });
  return { size, font, leading: commonest(steps) ?? USUAL_LEADING };
}

/** Those that run in the page's main direction, turned upright. The others are watermarks and stamps. */
function runsOf(items: Item[]): Run[] {
  const visible = items.filter(({ str }) => str.trim());
  const angleOf = ({ transform: [a, b] }: Item) => Math.round(Math.atan2(b, a) / (Math.PI / 12));
  const angle = commonest(visible.map((item) => [angleOf(item), item.str.length])) ?? 0;
  const [cos, sin] = [Math.cos((angle * Math.PI) / 12), Math.sin((angle * Math.PI) / 12)];
  return visible
    .filter((item) => angleOf(item) === angle)
    .map(({ str, width, fontName, transform: [, , c, d, x, y] }) => {
      const left = x * cos + y * sin;
      const size = Math.round(10 * Math.abs(d * cos - c * sin)) / 10;
      return { text: str, left, right: left + width, y: y * cos - x * sin, size, font: fontName };
    });
}

function adjoins(last: Run, next: Run): boolean {
  const size = Math.max(last.size, next.size);
  return Math.abs(next.y - last.y) < GAP.drift * size && gapBetween(last, next) < GAP.gutter * size;
}

/** Whichever way the script runs. */
function gapBetween(a: Run, b: Run): number {
  return Math.max(b.left - a.right, a.left - b.right);
}

function textOf(row: Run[], main: Run): string {
  const parts = row.map((run, at) => {
    const space = at > 0 && gapBetween(row[at - 1], run) > GAP.space * main.size ? " " : "";
    const isRaised = run.size < 0.9 * main.size && run.y > main.y + 0.15 * main.size;
    if (!isRaised || at === 0) return space + run.text;
    // After a word or a stop it marks a footnote. After a number or a unit it is a power.
    const isMark = /^[\d*†‡, ]+$/.test(run.text) && /(?:\p{L}{3}|[.,;:!?”’")])$/u.test(row[at - 1].text.slice(-3));
    return isMark ? "" : space + superscript(run.text);
  });
  return parts
    .join("")
    .replace(/([´¨ˆ˜ˇ]) ?(\p{L})/gu, (_, accent, letter) => (letter + ACCENTS[accent]).normalize())
    .replace(/\s+/g, " ")
    .trim();
}

function commonest<Value>(weighted: [Value, number][]): Value | undefined {
  const totals = new Map<Value, number>();
  for (const [value, weight] of weighted) totals.set(value, (totals.get(value) ?? 0) + weight);
  return [...totals].sort((a, b) => b[1] - a[1]).at(0)?.[0];
}

const MIN_ROWS = 3;
/** Of the page's text. Narrower neighbours are a table's cells. */
const MIN_SHARE = 0.3;

/** Most programs draw a page in reading order. Some draw two columns row by row, and those are read one after the other. */
export function inReadingOrder(lines: Line[]): Line[] {
  const width =
    lines.reduce((most, { right }) => Math.max(most, right), 0) -
    lines.reduce((least, { left }) => Math.min(least, left), Infinity);
  const isWide = ({ left, right }: Line) => right - left > MIN_SHARE * width;
  const besideLast = lines.filter((line, at) => {
    const last = lines[at - 1];
    return last && line.left > last.right && Math.abs(line.y - last.y) < line.size && isWide(line) && isWide(last);
  });
  if (besideLast.length < MIN_ROWS) return lines;

  const gutter = besideLast.reduce((least, { left }) => Math.min(least, left), Infinity) - 1;
  const ordered: Line[] = [];
  let second: Line[] = [];
  for (const line of lines) {
    if (line.left > gutter) second.push(line);
    else if (line.right < gutter) ordered.push(line);
    else {
      ordered.push(...second, line);
      second = [];
    }
  }
  return ordered.concat(second);
}
