import { groupBy } from "../../../lib/collections.ts";
import { endsInStop, LIST_ITEM } from "../../punctuation.ts";
import { type Body, dropBetween, type Line, LOWER_CASE, type Run, SMALLER, splitWhere } from "./lines.ts";

const [TOP, BOTTOM] = [1, -1];
const MAX_ROWS = 3;
/** In leadings: a margin's text stands apart from the main text. */
const MIN_GAP = 1.25;
const PAGE_NUMBER = /^[-–—[( ]*(?:[Pp]age )?(?:\d{1,3}|[ivx]{1,6})(?: ?(?:\/|of) ?\d+)?[-–—\]) ]*$/;
const CONTENTS_ENTRY = /(?:\. ?){5} ?[\divx]{1,5}$/;

/** The pages less their running heads, feet and numbers, and the entries of a table of contents. */
export function withoutFurniture(pages: Line[][], body: Body): Line[][] {
  const furniture = new Set([TOP, BOTTOM].flatMap((side) => furnitureAt(side, pages, body)));
  return pages.map((lines) =>
    lines.filter((line) => !furniture.has(line) && !CONTENTS_ENTRY.test(line.text.slice(-20))),
  );
}

function furnitureAt(side: number, pages: Line[][], body: Body): Line[] {
  const inward = pages.map((lines) => lines.toSorted((a, b) => side * (b.y - a.y)));
  const margins = inward.map((lines) => marginOf(lines, body));
  const byHeight = [...groupBy(margins.flat(), ({ y }) => Math.round(y / 3)).values()].flatMap((level) => {
    const found = [...recurring(level, 2, body), ...level.filter(({ text }) => PAGE_NUMBER.test(text))];
    // A head that names its section may stand on one page only, at a height that the other heads have shown.
    return countPages(found) > Math.max(1, countPages(level) / 2, pages.length / 3) ? level : found;
  });
  const outermost = recurring(
    inward.flatMap((lines) => lines.slice(0, 1)),
    Math.max(2, pages.length / 2),
    body,
  );
  // A short document's head may not recur at all. It shows by standing higher than any text, inside a sentence.
  const highest = inward.reduce(
    (most, lines, at) => Math.max(most, lines[at === 0 ? 0 : margins[at].length]?.y ?? 0),
    0,
  );
  const interrupting = margins.filter(
    (margin, at) =>
      side === TOP && margin.every(({ y }) => y > highest) && /^\p{Ll}/u.test(inward[at][margin.length]?.text ?? ""),
  );
  return [...byHeight, ...outermost, ...interrupting.flat()];
}

/** Those that are on so many pages, but for their numbers. */
function recurring(lines: Line[], leastPages: number, body: Body): Line[] {
  // A heading such as "Chapter 2", or a sentence, is another one with another number.
  const wordingOf = ({ text, size }: Line) =>
    size > 1.2 * body.size || endsInStop(text) ? text : text.replace(/\d+/g, "0");
  return [...groupBy(lines, (line) => `${line.size} ${wordingOf(line)}`).values()]
    .filter((same) => countPages(same) >= leastPages)
    .flat();
}

/** Of a page's lines from the edge inward, the few rows that a gap parts from the rest. */
function marginOf(inward: Line[], { size, leading }: Body): Line[] {
  let rows = 0;
  for (const [at, line] of inward.entries()) {
    const gap = Math.abs(line.y - (inward[at + 1]?.y ?? Infinity));
    if (gap > MIN_GAP * leading * size) return inward.slice(0, at + 1);
    if (gap > size / 2 && ++rows === MAX_ROWS) break;
  }
  return [];
}

function countPages(lines: Line[]): number {
  return new Set(lines.map(({ page }) => page)).size;
}

const LINE_NUMBER = /^\d{1,5}(?= |$)/;
const MIN_LINE_NUMBERS = 3;
/** A shorter count may be a list's, or years'. */
const MIN_SURE_LINE_NUMBERS = 12;
/** In sizes of the text, which may be double-spaced. */
const MAX_LINE_PITCH = 3.2;

interface Numbered {
  run: Run;
  value: number;
  /** What the run holds after the number. */
  rest: string;
  right: number;
}

/** Returns a function that gives each page's runs in turn, less the numbers that count its lines in a margin. */
export function createUnnumberer(): (runs: Run[]) => Run[] {
  let known: Numbered[] = [];
  return (runs) => {
    const numbered = runs.flatMap((run) => numberIn(run) ?? []).sort((a, b) => a.run.left - b.run.left);
    const counts = splitWhere(numbered, (last, next) => next.run.left > last.right + 1)
      .map(longestCount)
      .sort((a, b) => b.length - a.length)
      // Two columns have two margins each.
      .slice(0, 4)
      .filter((count) => countsLines(count, runs, known));
    known = counts.map((count) => count[count.length - 1]);
    const found = new Map(counts.flat().map((number) => [number.run, number]));
    return runs.flatMap((run) => {
      const number = found.get(run);
      if (!number) return run;
      return number.rest ? { ...run, text: number.rest, left: number.right + run.size / 2 } : [];
    });
  };
}

function numberIn(run: Run): Numbered | undefined {
  const digits = LINE_NUMBER.exec(run.text)?.[0];
  if (!digits) return undefined;
  const rest = run.text.slice(digits.length + 1);
  return { run, value: Number(digits), rest, right: rest ? run.left + (digits.length * run.size) / 2 : run.right };
}

/** Of numbers one above the other, the most that rise down the page by ones, fives or tens. */
function longestCount(column: Numbered[]): Numbered[] {
  const downward = column.toSorted((a, b) => b.run.y - a.run.y);
  return [1, 5, 10]
    .flatMap((step) => splitWhere(downward, (last, next) => next.value !== last.value + step || last.value % step > 0))
    .reduce((longest, count) => (count.length > longest.length ? count : longest));
}

function countsLines(count: Numbered[], runs: Run[], known: Numbered[]): boolean {
  const [first, last] = [count[0], count[count.length - 1]];
  const isBeside = ({ left, right }: Run) => left < last.right && right > last.run.left;
  const goesOn = known.some(({ run, value }) => isBeside(run) && [1, 5, 10].includes(first.value - value));
  if (count.length < MIN_LINE_NUMBERS) return goesOn && count.every(({ rest }) => !rest);

  const own = new Set(count.map(({ run }) => run));
  const text = runs.filter((run) => !own.has(run));
  const crossing = text.filter(isBeside);
  // A title or a running head may reach into the margin.
  if (
    crossing.length > 2 + count.length / 4 ||
    crossing.some(({ y }) => y < first.run.y && y > last.run.y && count.length < MIN_SURE_LINE_NUMBERS)
  )
    return false;
  const size = text.reduce((sum, run) => sum + run.size, last.run.size) / (text.length + 1);
  const pitches = count.slice(1).map(({ run, value }, at) => (count[at].run.y - run.y) / (value - count[at].value));
  if (pitches.sort((a, b) => a - b)[Math.floor(pitches.length / 4)] > MAX_LINE_PITCH * size) return false;
  const joined = count.filter(({ rest }) => rest);
  // Where only a space parts them from the text, they show by standing inside its sentences.
  if (joined.length > 0) {
    return (
      count.length > MIN_LINE_NUMBERS && joined.filter(({ rest }) => LOWER_CASE.test(rest)).length > joined.length / 3
    );
  }
  const isYear = first.value > 1500 && first.value < 2100;
  return goesOn || count.length >= MIN_SURE_LINE_NUMBERS || !isYear;
}

const NOTE_MARK = /^(?:\d{1,3}(?!\d)|[*∗†‡])/;
const RAISED_MARK = /^[⁰¹²³⁴⁵⁶⁷⁸⁹]/;
/** In leadings: how far below the main text a footnote stands, if nothing points to it. */
const MIN_NOTE_GAP = 3;

/** The lines less the footnotes, and less other small print that parts a sentence between two columns or pages. */
export function withoutNotes(lines: Line[], body: Body): Line[] {
  const marks = new Set(lines.flatMap(({ page, marks }) => marks.map((mark) => `${page} ${mark}`)));
  const isSmall = ({ size }: Line) => size < SMALLER * body.size;
  const groups = splitWhere(lines, (last, next) => isSmall(last) !== isSmall(next));
  return groups.flatMap((group, at) => {
    const [last, next] = [groups[at - 1]?.at(-1), groups[at + 1]?.[0]];
    if (!last || !isSmall(group[0])) return group;
    const endsColumn = !next || next.page > last.page || next.y > last.y;
    const isMidSentence = next && !/[:;]$/.test(last.text) && !endsInStop(last.text) && /^\p{Ll}/u.test(next.text);
    // A mark or a piece of a formula may be drawn apart from its line.
    if (!endsColumn) return isMidSentence && !group.some(({ text }) => /\p{L}{3}/u.test(text)) ? [] : group;

    const opensNotes = (line: Line, place: number) => {
      if (line.page !== last.page) return false;
      const mark = NOTE_MARK.exec(line.text)?.[0];
      if (RAISED_MARK.test(line.text) || (mark && line.marks[0] === mark)) return true;
      const above = group[place - 1] ?? last;
      const gap = dropBetween(above, line) / body.leading;
      if (!mark || above.text.endsWith(":")) return false;
      return marks.has(`${line.page} ${mark}`) ? gap > MIN_GAP || !LIST_ITEM.test(line.text) : gap > MIN_NOTE_GAP;
    };
    const isList = LIST_ITEM.test(group[0].text) && dropBetween(last, group[0]) < MIN_NOTE_GAP * body.leading;
    if (isMidSentence && !isList) return group.filter(({ page }) => page > last.page + 1);
    const start = group.findIndex(opensNotes);
    return group.filter(({ page }, place) => start < 0 || place < start || page > last.page);
  });
}
