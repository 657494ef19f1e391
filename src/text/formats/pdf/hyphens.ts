import { spaceAtWrap } from "../extract.ts";
import type { Line } from "./lines.ts";

const WORD = /[\p{L}\p{M}]+(?:[-‐][\p{L}\p{M}]+)*/gu;
const BROKEN_END = /(?:^|[^\p{L}\p{M}])([\p{L}\p{M}]+)[-‐]$/u;
const ACRONYM = /\p{Lu}{2}[-‐]$/u;
const LOWER_CASE_START = /^\p{Ll}[\p{L}\p{M}]*/u;
const LONGEST_WORD = 60;
/** So many lines, with no word seen both broken and whole, were set without hyphenation. */
const LINES_THAT_SHOW_IT = 150;

/** Returns a function that gives a wrapped line as it stands before the next: with a space, or less its hyphen. */
export function createUnwrapper(lines: Line[]): (line: string, next: string) => string {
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
  const first = BROKEN_END.exec(line.slice(-LONGEST_WORD))?.[1];
  const second = first && LOWER_CASE_START.exec(next)?.[0];
  return second ? [first.toLowerCase(), second.toLowerCase()] : undefined;
}
