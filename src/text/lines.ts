import { asRead } from "./normalize.ts";
import { hasUnspacedScript, WIDE } from "./scripts.ts";
import { type Span, trimSpan } from "./spans.ts";

export interface Line extends Span {
  /** Trimmed, and as it reads. */
  text: string;
  /** Its columns, with the indent. */
  width: number;
  /** It is in a script that has no spaces, and so can be wrapped anywhere. */
  isUnspaced: boolean;
}

export const LINE_END = /\r\n|[\n\r\v\f\u2028\u2029]/g;
const WIDE_CHARACTER = new RegExp(`[${WIDE}]`, "gu");

/** The text's lines, in the groups that blank lines separate. */
export function paragraphsOf(text: string): Line[][] {
  const paragraphs: Line[][] = [[]];
  let start = 0;
  for (const lineEnd of `${text}\n`.matchAll(LINE_END)) {
    const span = trimSpan(text, { start, end: lineEnd.index });
    if (span.end > span.start) paragraphs[paragraphs.length - 1].push(readLine(text, start, span));
    else if (paragraphs[paragraphs.length - 1].length > 0) paragraphs.push([]);
    start = lineEnd.index + lineEnd[0].length;
  }
  return paragraphs.filter((lines) => lines.length > 0);
}

function readLine(source: string, lineStart: number, { start, end }: Span): Line {
  const text = asRead(source.slice(start, end)).trim();
  const indent = source.slice(lineStart, start).replace("\ufeff", "").length;
  const isUnspaced = hasUnspacedScript(text);
  const columns = isUnspaced ? text.replace(WIDE_CHARACTER, "  ").length : text.length;
  return { start, end, text, width: indent + columns, isUnspaced };
}

export const MAX_INDENT = 80;

/** Whether only an indent stands before an offset on its line. */
export function opensLine(text: string, offset: number): boolean {
  const before = `${offset <= MAX_INDENT ? "\n" : ""}${text.slice(Math.max(0, offset - MAX_INDENT), offset)}`;
  return offset < text.length && /[\r\n]\s*$/.test(before);
}

export function opensInLowerCase(line: Line): boolean {
  // Not "iPhone" or "eBay", which open sentences as they are.
  return /^(?:[("“‘]|\(\d\) )?\p{Ll}(?!\p{Lu})/u.test(line.text);
}
