import type { LanguageRules } from "./languages/rules.ts";
import { STOPLESS } from "./scripts.ts";
import { scoringWords } from "./words.ts";

/** Not a line end, which may fall in the middle of a word; and not before the signs for "again" and "and so on". */
const GAP = new RegExp(`(?<=[${STOPLESS}][”")]?) +(?=[“"]?(?![ๆฯ])[${STOPLESS}])`, "gu");
const STOPLESS_LETTER = new RegExp(`[${STOPLESS}]`);
/** In characters. Names, titles and the items of a list have spaces around them too, but are short. */
const LEAST = { phrase: 18, sentence: 25, sentenceWithNoCue: 50 };
const CONTEXT = 60;

/** Where a space ends a sentence, in Thai and Lao. It parts clauses as well, so this is a judgement from lengths and cues. */
export function findSpacedStops(run: string, rules: LanguageRules): number[] {
  if (!STOPLESS_LETTER.test(run)) return [];
  const stops: number[] = [];
  let start = 0;
  for (const { 0: gap, index } of run.matchAll(GAP)) {
    const before = run.slice(Math.max(start, index - CONTEXT), index);
    const after = run.slice(index + gap.length, index + gap.length + CONTEXT);
    if (Math.min(before.length, after.length) < LEAST.sentence || !endsSentence(before, after, rules)) continue;
    stops.push(index);
    start = index + gap.length;
  }
  return stops;
}

function endsSentence(before: string, after: string, rules: LanguageRules): boolean {
  const [left, right] = [before.slice(before.lastIndexOf(" ") + 1), after.split(" ", 1)[0]];
  const [last, next] = [scoringWords(left).at(-1) ?? "", scoringWords(right).join(" ")];
  if (rules.joiners.has(last) || rules.continuers.test(next)) return false;
  if (rules.finalWords.has(last) || rules.starters.test(next)) return true;
  // "25 people" closes a long phrase, although a space sets the number off.
  const closesPhrase = left.length >= LEAST.phrase || /\d $/.test(before.slice(0, -left.length));
  return before.length >= LEAST.sentenceWithNoCue && closesPhrase && right.length >= LEAST.phrase;
}
