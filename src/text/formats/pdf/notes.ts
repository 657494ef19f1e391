import { endsInStop } from "../../punctuation.ts";
import type { Body, Line } from "./lines.ts";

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
