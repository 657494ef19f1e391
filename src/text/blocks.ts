import type { LanguageRules } from "./languages/rules.ts";
import { findPageMargin, type Layout, measureLayout } from "./layout.ts";
import { type Line, opensInLowerCase, paragraphsOf } from "./lines.ts";
import { CLOSERS, endsInStop, STOPS, SURE_STOPS } from "./punctuation.ts";
import type { Span } from "./span.ts";

const BULLET =
  /^(?:[•◦▪▫‣⁃●○■□►▶✓✔・]|[\d一二三四五六七八九十]{1,3}、|[-*+–—]\s|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})\)\s|\d{1,3}(?:\.\d{1,2})*\.\s)/u;
const MARKED_HEADING = /^#{1,6}\s|^[-=_*~]{3,}$/;
const INNER_STOP = new RegExp(String.raw`[${STOPS}][${CLOSERS}]{0,4}\s|[${SURE_STOPS}]`, "u");

/**
 * Divides a text into the stretches that no sentence crosses: paragraphs, headings and list items.
 * A line end is such a division, unless the line was merely wrapped there.
 */
export function findBlocks(text: string, rules: LanguageRules): Span[] {
  const blocks: Span[] = [];
  const paragraphs = paragraphsOf(text);
  const pageMargin = findPageMargin(paragraphs);
  for (const lines of paragraphs) {
    const runsOn = lines.length === 1 ? [] : findWraps(lines, measureLayout(lines, pageMargin), rules);
    lines.forEach(({ start, end }, index) => {
      if (runsOn[index - 1]) blocks[blocks.length - 1].end = end;
      else blocks.push({ start, end });
    });
  }
  return blocks;
}

/** For each line but the last, whether it runs on into the next. */
function findWraps(lines: Line[], layout: Layout, rules: LanguageRules): boolean[] {
  const isList = lines.filter((line) => BULLET.test(line.text)).length > 1;
  const runsOn: boolean[] = [];
  // Only prose is wrapped, and prose comes to a stop; so the lines are read from the last.
  let stopFollows = false;
  for (let index = lines.length - 2; index >= 0; index--) {
    const [line, next] = [lines[index], lines[index + 1]];
    stopFollows = hasStop(next) || (runsOn[index + 1] === true && stopFollows);
    // A wrap can also bring "(2)" or a dash to the start of a line.
    const mayBeInline = layout.isWrapped(index) && !/[.:]$/.test(line.text) && (!isList || next.text.startsWith("("));
    const endsItem = BULLET.test(line.text) && /[;,](?: \p{L}{1,4})?$/u.test(line.text);
    const opensItem = BULLET.test(next.text) && (endsItem || !mayBeInline);
    const marked = opensItem || MARKED_HEADING.test(line.text) || MARKED_HEADING.test(next.text);
    const isProse =
      stopFollows ||
      layout.meetsPageMargin(index) ||
      layout.isSolid ||
      (INNER_STOP.test(line.text) && layout.isWrapped(index));
    runsOn[index] = !marked && isProse && continues(lines, index, layout, rules);
  }
  return runsOn;
}

function continues(lines: Line[], index: number, layout: Layout, rules: LanguageRules): boolean {
  const [line, next] = [lines[index], lines[index + 1]];
  if (endsInStop(line.text)) return layout.isWrapped(index) || endsInTitle(line, rules);
  const leansOnNext = line.text.endsWith(",") || rules.joiners.has(lastWord(line));
  if (opensInLowerCase(next)) return layout.isFull(index) || leansOnNext || !looksLikeHeading(line);
  if (!layout.isFull(index)) return leansOnNext && !looksLikeHeading(line);
  if (leansOnNext) return true;
  const standsAlone = !INNER_STOP.test(line.text) && !opensInLowerCase(line);
  const mayBeHeading = standsAlone && (index === 0 || endsInStop(lines[index - 1].text));
  if (mayBeHeading && opensSentence(next, rules)) return false;
  return layout.isWrapped(index) || (layout.reachesUsualMargin(index) && !opensSentence(next, rules));
}

function hasStop(line: Line): boolean {
  return endsInStop(line.text) || INNER_STOP.test(line.text);
}

/** "The pump", but not "The Hague". */
function opensSentence(line: Line, rules: LanguageRules): boolean {
  const opener = /^["“]?(\p{Lu}\p{L}*),? (?!\p{Lu})/u.exec(line.text)?.[1];
  return opener !== undefined && rules.openers.has(opener.toLowerCase());
}

function looksLikeHeading(line: Line): boolean {
  return line.text.split(" ").length <= 3 && !opensInLowerCase(line);
}

function endsInTitle(line: Line, rules: LanguageRules): boolean {
  return line.text.endsWith(".") && rules.titles.has(lastWord(line).slice(0, -1).toLowerCase());
}

function lastWord(line: Line): string {
  return line.text.slice(line.text.lastIndexOf(" ") + 1);
}
