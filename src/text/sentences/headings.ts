import { groupBy } from "../../lib/collections.ts";
import { rulesFor } from "../languages/index.ts";
import type { LanguageRules } from "../languages/rules.ts";
import { LINE_END } from "../lines.ts";
import { normalize } from "../normalize.ts";
import { CLOSERS, endsAsSentence, endsInStop, LIST_ITEM } from "../punctuation.ts";
import type { Span } from "../spans.ts";
import { countWords, hasWords, scoringWords } from "../words.ts";

const MAX_WORDS = 14;
/** A label such as "Key findings:" is a heading. A longer line that ends in a colon is the start of a sentence. */
const MAX_WORDS_IN_LABEL = 3;
/** A chapter's number, its name and its first section. More such lines in a row are a list or a table of contents. */
const MAX_STACKED = 3;
/** Where more of a text's sentences than this look like headings, it is reviews or chat that people left unstopped. */
const MAX_SHARE = 0.25;
const MAX_WORDS_IN_PLAIN_NAME = 4;
const MARK = /^#{1,6} /;
const OPENING = /^[*_"“'«„¿¡「【《]{0,2}[\p{Lu}\p{Lo}\p{N}]/u;
const UNFINISHED = new RegExp(`[,;，；、،؛][${CLOSERS}]?$`, "u");
const ASKS = /[?？؟]$/;
const SPEAKER = /^(\D{1,30}?)(?:: |：)/;

/** For each of a text's sentences, whether it is a heading: a short line of its own, with no stop, above prose or a list. */
export function findHeadings(text: string, spans: Span[], language: string): boolean[] {
  const lineEndsBefore = (at: number) => {
    if (at === 0 || at === spans.length) return 2;
    const gap = text.slice(spans[at - 1].end, spans[at].start);
    return gap === " " ? 0 : (gap.match(LINE_END)?.length ?? 0);
  };
  const read = (at: number) => normalize(text.slice(spans[at].start, spans[at].end));
  const rules = rulesFor(language);
  const isHeading = spans.map(() => false);
  const unmarked: number[] = [];
  const labelled: number[] = [];
  let stack: number[] = [];

  for (const at of spans.keys()) {
    const opensLine = lineEndsBefore(at) > 0;
    if (!opensLine && stack.length === 0) continue;
    const sentence = read(at);
    // Such as the rule under a heading.
    if (!hasWords(sentence)) continue;
    if (SPEAKER.test(sentence)) labelled.push(at);
    const isLine = opensLine && lineEndsBefore(at + 1) > 0;
    if (isLine && MARK.test(sentence)) isHeading[at] = true;
    else if (isLine && looksLikeHeading(sentence, rules)) {
      stack.push(at);
      continue;
    } else if (endsAsSentence(sentence) || LIST_ITEM.test(sentence) || countWords(sentence) > MAX_WORDS) {
      unmarked.push(...headingsAmong(stack, read, (line) => lineEndsBefore(line) > 1));
    }
    stack = [];
  }

  const turns = groupBy(labelled, (at) => SPEAKER.exec(read(at))?.[1]);
  const isSpoken = (line: string) => (turns.get(SPEAKER.exec(line)?.[1])?.length ?? 0) > 1;
  const isCrowded = unmarked.length > 1 && unmarked.length > MAX_SHARE * spans.length;
  // The top line, above a paragraph of several sentences, is a title even then.
  const isTitle = (at: number) => at === 0 && spans.length > 2 && lineEndsBefore(2) === 0;
  for (const at of unmarked)
    isHeading[at] = !isSpoken(read(at)) && (!isCrowded || isTitle(at) || isPlainlyHeading(read(at)));
  return isHeading;
}

/** A normalized heading without the marks around it. */
export function nameOfHeading(heading: string): string {
  return heading
    .replace(MARK, "")
    .replace(/ #{1,6}$| ?[:：]$/, "")
    .replace(/^(\*\*|__)(.+)\1$/, "$2");
}

/** Of some heading-like lines in a row, with text below them. */
function headingsAmong(stack: number[], read: (at: number) => string, followsBlank: (at: number) => boolean): number[] {
  const isItem = (place: number) => place >= 0 && place < stack.length && LIST_ITEM.test(read(stack[place]));
  const joinsItem = (place: number) => isItem(place) && isItem(place - 1) && !followsBlank(stack[place]);
  const lines = stack.filter((_, place) => !joinsItem(place) && !joinsItem(place + 1));
  if (lines.length <= MAX_STACKED) return lines;
  const last = stack[stack.length - 1];
  return lines.filter((at) => (at === last && followsBlank(at)) || (at === 0 && followsBlank(1)));
}

function looksLikeHeading(line: string, rules: LanguageRules): boolean {
  if (endsInStop(line) && !(ASKS.test(line) && !/^["“'«„「]/.test(line))) return false;
  if (countWords(line) > (/[:：]$/.test(line) ? MAX_WORDS_IN_LABEL : MAX_WORDS)) return false;
  if (!OPENING.test(line) || UNFINISHED.test(line)) return false;
  const spelling = scoringWords(line).join(" ");
  return (
    !rules.credits.some((pattern) => pattern.test(line)) && !rules.notices.some((pattern) => pattern.test(spelling))
  );
}

function isPlainlyHeading(line: string): boolean {
  return countWords(line) <= MAX_WORDS_IN_PLAIN_NAME || /^\d/.test(line) || ASKS.test(line);
}
