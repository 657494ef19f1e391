import type { Line } from "./lines.ts";

const LEAST_ROWS = 3;
/** Of the page's text. Narrower neighbours are a table's cells. */
const LEAST_SHARE = 0.3;

/** Most programs draw a page in reading order. Some draw two columns row by row, and those are read one after the other. */
export function inReadingOrder(lines: Line[]): Line[] {
  const width =
    lines.reduce((most, { right }) => Math.max(most, right), 0) -
    lines.reduce((least, { left }) => Math.min(least, left), Infinity);
  const isWide = ({ left, right }: Line) => right - left > LEAST_SHARE * width;
  const besideLast = lines.filter((line, at) => {
    const last = lines[at - 1];
    return last && line.left > last.right && Math.abs(line.y - last.y) < line.size && isWide(line) && isWide(last);
  });
  if (besideLast.length < LEAST_ROWS) return lines;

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
