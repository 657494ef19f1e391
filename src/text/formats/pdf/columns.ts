import { groupBy } from "../../../lib/collections.ts";
import { extentOf, joined, type Line, type Span, splitWhere } from "./lines.ts";

const MIN_ROWS = 3;
/** Of the page's text. Narrower neighbours are a table's cells. */
const MIN_SHARE = 0.22;
/** Of the lines of prose, which run on. A table's cells mostly open with a capital or a number. */
const MIN_CARRIED_SHARE = 0.3;
const MAX_GUTTERS = 3;

/** Most programs draw a page in reading order. Some draw columns row by row, and those are read one after the other. */
export function inReadingOrder(lines: Line[]): Line[] {
  const gutters = guttersOf(lines);
  if (gutters.length === 0) return lines;
  const columnAt = (x: number) => gutters.filter((gutter) => gutter < x).length;
  const parted = lines.flatMap((line) => {
    const parts = splitWhere(line.cells, (last, next) => columnAt(last.right) !== columnAt(next.left));
    return parts.length === 1
      ? line
      : parts.map((cells) => ({ ...line, ...joined(cells), y: cells[0].y, size: cells[0].size }));
  });
  // A line across the gutter, such as a title, ends the columns above it.
  const spans = ({ left, right }: Line) => columnAt(left) !== columnAt(right);
  return splitWhere(parted, (last, next) => spans(last) || spans(next)).flatMap((band) =>
    [...groupBy(band, ({ left }) => columnAt(left))].sort(([a], [b]) => a - b).flatMap(([, column]) => column),
  );
}

/** Where wide text begins that is drawn next to other wide text, again and again. */
function guttersOf(lines: Line[]): number[] {
  const page = extentOf(lines);
  const isWide = ({ left, right }: Span) => right - left > MIN_SHARE * (page.right - page.left);
  const cells = lines.flatMap((line) => line.cells);
  const beside = cells.flatMap((cell, at) => {
    const last = cells[at - 1];
    if (!last || Math.abs(cell.y - last.y) >= cell.size || !isWide(cell) || !isWide(last)) return [];
    return cell.left > last.right ? cell : last.left > cell.right ? last : [];
  });
  return splitWhere(
    beside.sort((a, b) => a.left - b.left),
    (last, next) => next.left - last.left > 3 * last.size,
  )
    .filter((column) => {
      const carried = column.filter(({ text }) => /^[\p{Ll}\p{Lo}]/u.test(text));
      return column.length >= MIN_ROWS && carried.length >= MIN_CARRIED_SHARE * column.length;
    })
    .slice(0, MAX_GUTTERS)
    .map(([{ left }]) => left - 1);
}
