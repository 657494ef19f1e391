import { extentOf, joined, type Line, type Span, splitWhere } from "./lines.ts";

const MIN_ROWS = 3;
/** Of the page's text. Narrower neighbours are a table's cells. */
const MIN_SHARE = 0.22;
/** Of the lines of prose, which run on. A table's cells mostly open with a capital or a number. */
const MIN_CARRIED_SHARE = 0.3;

/** Most programs draw a page in reading order. Some draw columns row by row, and those are read one after the other. */
export function inReadingOrder(lines: Line[]): Line[] {
  const gutters = guttersOf(lines);
  const parted = lines.flatMap((line) => {
    const parts = splitWhere(line.cells, (last, next) => gutters.some((x) => last.right < x && next.left > x));
    if (parts.length === 1) return line;
    return parts.map((cells) => ({ ...line, ...joined(cells), y: cells[0].y, size: cells[0].size }));
  });
  return byColumn(parted, gutters);
}

/** A line across a gutter, such as a title, ends the columns above it. The gutter that fewest cross goes first. */
function byColumn(lines: Line[], gutters: number[]): Line[] {
  if (gutters.length === 0) return lines;
  const crosses = ({ left, right }: Line, x: number) => left < x && right > x;
  const crossings = gutters.map((x) => lines.filter((line) => crosses(line, x)).length);
  const at = crossings.indexOf(Math.min(...crossings));
  const gutter = gutters[at];
  return splitWhere(lines, (last, next) => crosses(last, gutter) || crosses(next, gutter)).flatMap((band) => [
    ...byColumn(
      band.filter(({ left }) => left < gutter),
      gutters.slice(0, at),
    ),
    ...byColumn(
      band.filter(({ left }) => left >= gutter),
      gutters.slice(at + 1),
    ),
  ]);
}

/** Where wide text begins that is drawn next to other wide text, again and again. */
function guttersOf(lines: Line[]): number[] {
  const page = extentOf(lines);
  const minWidth = MIN_SHARE * (page.right - page.left);
  const isWide = ({ left, right }: Span) => right - left > minWidth;
  const cells = lines.flatMap((line) => line.cells);
  const beside = cells.flatMap((cell, at) => {
    const last = cells[at - 1];
    if (!last || Math.abs(cell.y - last.y) >= cell.size || !isWide(cell) || !isWide(last)) return [];
    return cell.left > last.right ? cell : last.left > cell.right ? last : [];
  });
  beside.sort((a, b) => a.left - b.left);
  const gutters: number[] = [];
  for (const column of splitWhere(beside, (last, next) => next.left - last.left > 3 * last.size)) {
    const carried = column.filter(({ text }) => /^[\p{Ll}\p{Lo}]/u.test(text));
    if (column.length < MIN_ROWS || carried.length < MIN_CARRIED_SHARE * column.length) continue;
    // A few lines may stick out of their column.
    const { left, size } = column[Math.floor(column.length / 10)];
    if (left - size / 2 > (gutters.at(-1) ?? -Infinity) + minWidth) gutters.push(left - size / 2);
  }
  return gutters;
}
