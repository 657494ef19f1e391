import { endsInStop } from "../../punctuation.ts";
import { countWords, hasWords } from "../../words.ts";
import type { Block } from "../extract.ts";
import { createUnwrapper } from "./hyphens.ts";
import type { Body, Line } from "./lines.ts";
import { withoutNotes } from "./notes.ts";

/** Word draws its bullets from a symbol font, at private code points. */
const BULLET = /^[•◦▪▫‣●○■□►\uf0a7\uf0b7] ?/;
const NUMBERED = /^(?:\(?\d{1,3}[.)]|\(?[a-z]\)|[-–*]) /;
const LOWER_CASE = /^[("“‘]?\p{Ll}/u;
const LARGER = 1.08;
const MOST_WORDS_IN_HEADING = 25;
/** How many lines on each side show where a column's margins are. */
const NEIGHBOURS = 6;
/** Of a column's width. Text that was wrapped by counting characters has a ragged edge. */
const RAGGEDNESS = 0.15;

/** Joins lines into paragraphs, across columns and pages. */
export function paragraphsOf(all: Line[], body: Body): Block[] {
  const lines = withoutNotes(all, body);
  const unwrap = createUnwrapper(lines);
  const paragraphs: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    const open = paragraphs.at(-1);
    if (open && runsOn(lines, at - 1, open.length === 1, body)) open.push(line);
    else paragraphs.push([line]);
  }

  const isLargest = (first: Line) => paragraphs.every(([other]) => other === first || first.size > LARGER * other.size);
  let pagesBegun = 0;
  return paragraphs
    .filter((paragraph) => paragraph.some(({ text }) => hasWords(text)))
    .map((paragraph, place): Block => {
      let text = "";
      const pageStarts: number[] = [];
      for (const [at, line] of paragraph.entries()) {
        for (; pagesBegun < line.page; pagesBegun++) pageStarts.push(text.length);
        const own = at === 0 ? line.text.replace(BULLET, "") : line.text;
        text += own && paragraph[at + 1] ? unwrap(own, paragraph[at + 1].text) : own;
      }
      const kind = kindOf(paragraph[0], text, body);
      const isTitle = place === 0 && kind === "heading" && isLargest(paragraph[0]);
      return { kind: isTitle ? "title" : kind, text, pageStarts };
    });
}

function kindOf(first: Line, text: string, body: Body): Block["kind"] {
  if (BULLET.test(first.text)) return "item";
  const isHeading =
    first.size > LARGER * body.size &&
    /\p{L}/u.test(text) &&
    countWords(text) <= MOST_WORDS_IN_HEADING &&
    !text.endsWith(".");
  return isHeading ? "heading" : "paragraph";
}

function runsOn(lines: Line[], at: number, opensParagraph: boolean, body: Body): boolean {
  const [line, next] = [lines[at], lines[at + 1]];
  const isStopped = endsInStop(line.text);
  if (BULLET.test(next.text)) return false;
  if (BULLET.test(line.text) && !hasWords(line.text)) return true;
  const isMidSentence = !isStopped && (LOWER_CASE.test(next.text) || /\p{L}-$/u.test(line.text));
  const ratio = Math.max(line.size / next.size, next.size / line.size);
  if (ratio > (isMidSentence ? LARGER ** 2 : LARGER)) return false;
  if (NUMBERED.test(next.text) && (isStopped || line.text.endsWith(":"))) return false;

  const drop = next.page === line.page ? (line.y - next.y) / line.size : -Infinity;
  // Justified type can leave a gap as wide as a gutter.
  if (Math.abs(drop) < 0.5) return isMidSentence;
  const isFull = reachesMargin(lines, at);
  if (drop > 1.2 * body.leading) return isMidSentence && isFull;
  if (isMidSentence) return isFull || countWords(line.text) > 3 || line.font === next.font;
  const isIndented = drop > 0 && next.left > line.left + 0.8 * line.size;
  const mayBeHeading = opensParagraph && line.font !== body.font && next.font === body.font;
  if (line.size > LARGER * body.size && drop > 0)
    return !isStopped && line.font === next.font && !/^\d/.test(next.text);
  return isFull && !mayBeHeading && !(isStopped && isIndented);
}

/** Whether the next line's first word would hardly have fitted on this one. */
function reachesMargin(lines: Line[], at: number): boolean {
  const [line, next] = [lines[at], lines[at + 1]];
  const column = lines
    .slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1)
    .filter(({ left, right, page }) => page === line.page && left <= line.right && right >= line.left)
    .map(({ left, right }) => right - left)
    .sort((a, b) => b - a);
  // The widest may span two columns.
  const width = column[Math.floor(column.length / 4)] ?? 0;
  const word = ((next.right - next.left) * (next.text.split(" ", 1)[0].length + 1)) / next.text.length;
  const own = line.right - line.left;
  return own > 10 * line.size && own + Math.min(word, width / 3) > (1 - RAGGEDNESS) * width;
}
