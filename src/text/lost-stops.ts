import { type LanguageRules, NOTHING } from "./languages/rules.ts";
import { countWords } from "./words.ts";

/** A capitalized word that runs on in lower case or with a number. Every starter is in ASCII. */
const SEAM = /\s([A-Z][a-z]+)(?=(?:['’][a-z]+)?,?\s+([a-z\u00df-\u00ff]+|\d))/g;
const WORD_BEFORE = /(?<=(?:^|\s)(\S*[\p{L}\p{M}\p{N}])(\s*))/uy;
const LEAST_WORDS_BEFORE = 4;

/**
 * Where a caption or heading runs into the next sentence, as in text scraped without its line ends:
 * "Crews at the weir on Monday The river rose overnight."
 */
export function findLostStops(sentence: string, rules: LanguageRules): number[] {
  if (rules.starters === NOTHING) return [];
  const stops: number[] = [];
  let start = 0;
  for (let seam = SEAM.exec(sentence); seam; seam = SEAM.exec(sentence)) {
    const [first, second] = [seam[1].toLowerCase(), seam[2]];
    if (!rules.openers.has(first) || !rules.starters.test(`${first} ${second}`)) continue;
    WORD_BEFORE.lastIndex = seam.index;
    const [, last, space] = WORD_BEFORE.exec(sentence) ?? [];
    if (!last || [rules.joiners, rules.speechVerbs, rules.namingWords].some((words) => words.has(last))) continue;
    // "Gone With the Wind"
    if (rules.joiners.has(second) && /^\P{L}*\p{Lu}/u.test(last)) continue;
    const end = seam.index - space.length;
    if (countWords(sentence.slice(start, end)) < LEAST_WORDS_BEFORE) continue;
    stops.push(end);
    start = end;
  }
  return stops;
}
