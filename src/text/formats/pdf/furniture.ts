import { groupBy } from "../../../collections.ts";
import type { Body, Line } from "./lines.ts";

const MOST_ROWS = 3;
/** In leadings: a margin's text stands apart from the main text. */
const LEAST_GAP = 1.25;
const PAGE_NUMBER = /^[-–—[( ]*(?:[Pp]age )?(?:\d{1,3}|[ivx]{1,6})(?: ?(?:\/|of) ?\d+)?[-–—\]) ]*$/;

/** The pages less their running heads, feet and numbers: what stands in a margin, and recurs at the same height. */
export function withoutFurniture(pages: Line[][], body: Body): Line[][] {
  const marginal = pages.flatMap((lines) => [...inMargin(lines, 1, body), ...inMargin(lines, -1, body)]);
  const furniture = new Set<Line>();
  for (const level of groupBy(new Set(marginal), ({ y }) => Math.round(y / 3)).values()) {
    // "Chapter 2" recurs too, but is a heading.
    const wordingOf = ({ text, size }: Line) => (size > 1.2 * body.size ? text : text.replace(/\d+/g, "0"));
    const recurring = [...groupBy(level, wordingOf).values()].filter((same) => countPages(same) > 1).flat();
    const numbers = level.filter(({ text }) => PAGE_NUMBER.test(text));
    const found = [...recurring, ...numbers];
    // A head that names its section may stand on one page only, at a height that the other heads have shown.
    const isMargin = countPages(found) > Math.max(1, countPages(level) / 2, pages.length / 3);
    for (const line of isMargin ? level : found) furniture.add(line);
  }
  return pages.map((lines) => lines.filter((line) => !furniture.has(line)));
}

/** The few rows at the top (1) or the bottom (-1) of a page that a gap parts from the rest. */
function inMargin(lines: Line[], side: 1 | -1, { size, leading }: Body): Line[] {
  const inward = lines.toSorted((a, b) => side * (b.y - a.y));
  let rows = 0;
  for (const [at, line] of inward.entries()) {
    const gap = Math.abs(line.y - (inward[at + 1]?.y ?? Infinity));
    if (gap > LEAST_GAP * leading * size) return inward.slice(0, at + 1);
    if (gap > size / 2 && ++rows === MOST_ROWS) break;
  }
  return [];
}

function countPages(lines: Line[]): number {
  return new Set(lines.map(({ page }) => page)).size;
}
