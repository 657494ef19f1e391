import { endsInStop } from "../../punctuation.ts";
import { countWords, hasWords } from "../../words.ts";
import { type Block, spaceAtWrap } from "../extract.ts";
import { type Body, BULLET, dropBetween, type Line, LOWER_CASE } from "./lines.ts";

const NUMBERED = /^(?:\(?\d{1,3}[.)]|\(?[a-z]\)|[-–*]) /;
const LARGER = 1.08;
const MAX_WORDS_IN_HEADING = 25;
/** How many lines on each side show where a column's margins are. */
const NEIGHBOURS = 6;
/** Of a column's width. Text that was wrapped by counting characters has a ragged edge. */
const RAGGEDNESS = 0.15;

/** Joins lines into paragraphs, across columns and pages. */
export function paragraphsOf(lines: Line[], body: Body): Block[] {
  const unwrap = createUnwrapper(lines);
  const paragraphs: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    const open = paragraphs.at(-1);
    if (open && runsOn(lines, at - 1, open.length === 1, body)) open.push(line);
    else paragraphs.push([line]);
  }

  const isLargest = (first: Line) => paragraphs.every(([other]) => other === first || first.size > LARGER * other.size);
  const leadIns = new Set(lines.filter((_, at) => lines[at + 1]?.followsDisplay));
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
      // What the colon led to is gone, and the next paragraph must not pass for it.
      if (text.endsWith(":") && leadIns.has(paragraph[paragraph.length - 1])) text += " …";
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
    countWords(text) <= MAX_WORDS_IN_HEADING &&
    !text.endsWith(".");
  return isHeading ? "heading" : "paragraph";
}

function runsOn(lines: Line[], at: number, opensParagraph: boolean, body: Body): boolean {
  const [line, next] = [lines[at], lines[at + 1]];
  const isStopped = endsInStop(line.text);
  if (BULLET.test(next.text) || next.followsDisplay || next.role === "opening") return false;
  if (BULLET.test(line.text) && !hasWords(line.text)) return true;
  const isMidSentence = !isStopped && (LOWER_CASE.test(next.text) || /\p{L}-$/u.test(line.text));
  const ratio = Math.max(line.size / next.size, next.size / line.size);
  if (ratio > (isMidSentence ? LARGER ** 2 : LARGER)) return false;
  if (NUMBERED.test(next.text) && (isStopped || line.text.endsWith(":"))) return false;

  const drop = dropBetween(line, next);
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

const WORD = /[\p{L}\p{M}]+(?:[-‐][\p{L}\p{M}]+)*/gu;
const BROKEN_END = /(?:^|[^\p{L}\p{M}])([\p{L}\p{M}]+)[-‐]$/u;
const ACRONYM = /\p{Lu}{2}[-‐]$/u;
const LOWER_CASE_START = /^\p{Ll}[\p{L}\p{M}]*/u;
const MAX_WORD_LENGTH = 60;
/** So many lines, with no word seen both broken and whole, were set without hyphenation. */
const LINES_THAT_SHOW_IT = 150;

/** Returns a function that gives a wrapped line as it stands before the next: with a space, or less its hyphen. */
function createUnwrapper(lines: Line[]): (line: string, next: string) => string {
  const texts = lines.map(({ text }) => text);
  const breaks = texts.map((text, at) => halvesOf(text, texts[at + 1] ?? ""));
  const words = new Set<string>();
  for (const [at, text] of texts.entries()) {
    const found = text.toLowerCase().match(WORD) ?? [];
    for (const word of found.slice(breaks[at - 1] ? 1 : 0, breaks[at] ? -1 : undefined)) {
      const parts = word.split(/[-‐]/);
      for (const [place, part] of parts.entries()) words.add(part).add(`${parts[place - 1] ?? ""}-${part}`);
    }
  }
  const breaksWords =
    texts.length < LINES_THAT_SHOW_IT || breaks.some((halves) => halves && words.has(halves.join("")));
  const isCompound = ([first, second]: string[]) =>
    words.has(`${first}-${second}`) ||
    (!words.has(first + second) && (!breaksWords || (words.has(first) && words.has(second) && first.length > 2)));

  return (line, next) => {
    if (line.endsWith("\u00ad")) return line.slice(0, -1);
    const halves = halvesOf(line, next);
    // "first- and second-class"
    if (halves && /^(?:and|or|und|oder) /.test(next) && !words.has(halves.join(""))) return `${line} `;
    if (halves) return isCompound(halves) || ACRONYM.test(line.slice(-3)) ? line : line.slice(0, -1);
    return /\S[-‐–—/]$/.test(line.slice(-2)) ? line : line + spaceAtWrap(line, next);
  };
}

function halvesOf(line: string, next: string): string[] | undefined {
  const first = BROKEN_END.exec(line.slice(-MAX_WORD_LENGTH))?.[1];
  const second = first && LOWER_CASE_START.exec(next)?.[0];
  return second ? [first.toLowerCase(), second.toLowerCase()] : undefined;
}
