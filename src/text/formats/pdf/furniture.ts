import { groupBy } from "../../../lib/collections.ts";
import { endsInStop } from "../../punctuation.ts";
import type { Body, Line } from "./lines.ts";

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

const NOTE_MARK = /^(?:\d{1,3}|[*†‡])/;

/** The lines less the footnotes, and less any other small print that stands in the middle of a sentence. */
export function withoutNotes(lines: Line[], body: Body): Line[] {
  const kept: Line[] = [];
  let small: Line[] = [];
  for (const line of [...lines, undefined]) {
    if (line && line.size < 0.93 * body.size) {
      small.push(line);
      continue;
    }
    const last = kept.at(-1);
    const interrupts = last && line && !endsInStop(last.text) && /^\p{Ll}/u.test(line.text);
    const isAside = last && small.length > 0 && (interrupts || areFootnotes(small, last, line));
    for (const other of small) if (!isAside || other.page > last.page + 1) kept.push(other);
    if (line) kept.push(line);
    small = [];
  }
  return kept;
}

/** They open with a mark below the main text, and nothing stands below them in their column. */
function areFootnotes([first]: Line[], last: Line, next?: Line): boolean {
  const endsColumn = !next || next.page > first.page || next.y > first.y;
  return NOTE_MARK.test(first.text) && first.page === last.page && endsColumn;
}
