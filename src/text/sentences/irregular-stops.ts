import { type LanguageRules, NOTHING } from "../languages/rules.ts";
import { STOPLESS } from "../scripts.ts";
import { countWords, scoringWords } from "../words.ts";

/** A capitalized word, perhaps opening a quotation, and the word or number after it. Every starter is in ASCII. */
const SEAM = /\s(['"‘“]?)([A-Z][a-z]*)(?=(?:['’][a-z]+)?(,|:)?\s+([A-Za-z\u00df-\u00ff]+|\d))/g;
const WORD_BEFORE = /(?<=(?:^|\s)(\S*[\p{L}\p{M}\p{N})]|\S*\p{L}['’])(\s*))/uy;
/** A headline, up to the "OSLO (AP) —" that it runs into. */
const BEFORE_DATELINE =
  /^(?:[^\s(]+\s+){3,20}?[^\s(]*[a-z\d](?=\s+[A-Z]{3,}[A-Z\s.]{0,30}(?:,\s[A-Z][a-z.]+\s)?\([A-Z][A-Za-z]+\)\s*[—–-])/;
const MIN_WORDS_BEFORE = 4;
const REACH_OF_SPEECH = 40;
const MIN_CHARACTERS_AROUND_A = { before: 50, after: 100 };

interface Seam {
  /** The word before it, as written, and the text of the piece that would end there. */
  last: string;
  piece: string;
  quote: string;
  first: string;
  mark?: string;
  second: string;
}

/**
 * Where a caption or heading runs into the next sentence, as in text scraped without its line ends:
 * "Crews at the weir on Monday The river rose overnight."
 */
export function findLostStops(sentence: string, rules: LanguageRules): number[] {
  if (rules.starters === NOTHING) return [];
  const prompt = rules.runInPrompts.exec(sentence)?.[0].length;
  const headline = sentence.includes("(") ? BEFORE_DATELINE.exec(sentence)?.[0].length : undefined;
  const stops = [prompt ?? headline ?? []].flat();
  let holdsCaption: boolean | undefined;
  for (let match = SEAM.exec(sentence); match; match = SEAM.exec(sentence)) {
    const [, quote, first, mark, second] = match;
    WORD_BEFORE.lastIndex = match.index;
    const [, last, space] = WORD_BEFORE.exec(sentence) ?? [];
    if (!last || rules.joiners.has(last) || rules.speechVerbs.has(last) || rules.namingWords.has(last)) continue;
    // A bracket before a capital is otherwise a list's number.
    const mayOpen = rules.openers.has(first.toLowerCase()) && !last.endsWith(")");
    if (!mayOpen && !rules.captionEndings.test(last)) continue;
    const end = match.index - space.length;
    if (end <= (stops.at(-1) ?? 0)) continue;
    const seam = { last, piece: sentence.slice(stops.at(-1) ?? 0, end), quote, first, mark, second };
    if (!isSure(seam, rules) && !introducesPerson(seam, sentence.slice(match.index + 1), rules)) {
      holdsCaption ??= rules.credits.some((pattern) => pattern.test(sentence));
      if (!(holdsCaption || stops.length > 0) || !isLikely(seam, rules)) continue;
    }
    if (countWords(seam.piece) >= MIN_WORDS_BEFORE) stops.push(end);
  }
  return stops;
}

function isSure({ last, quote, first, second }: Seam, rules: LanguageRules): boolean {
  if (quote || first.length < 2 || !rules.starters.test(`${first.toLowerCase()} ${second}`)) return false;
  // "Gone With the Wind"
  const mayBeTitle = /^\P{L}*\p{Lu}/u.test(last) && !rules.captionEndings.test(last);
  return !(mayBeTitle && (rules.joiners.has(second) || /^[A-Z]/.test(second)));
}

/** "A" may be a name, as in "terminal A". But a long clause after "A retired teacher" is a story's first sentence. */
function introducesPerson({ last, piece, quote, first }: Seam, rest: string, rules: LanguageRules): boolean {
  if (quote || !rules.indefinites.has(first.toLowerCase()) || !/^\p{Ll}+$/u.test(last)) return false;
  const phrase = rest.slice(0, REACH_OF_SPEECH).split(/\s+/).slice(1, 4);
  const person = phrase.findIndex(rules.isPerson);
  return (
    person >= 0 &&
    !rules.partNames.has(last) &&
    !phrase.slice(0, person + 1).some((word) => rules.stopWords.has(word)) &&
    piece.length >= MIN_CHARACTERS_AROUND_A.before &&
    rest.length >= MIN_CHARACTERS_AROUND_A.after
  );
}

/** Captions come in runs, so beside one a weaker sign will do. */
function isLikely({ last, piece, quote, first, mark }: Seam, rules: LanguageRules): boolean {
  // "Police said on Monday Lee had lied" is one statement.
  const ending = piece.slice(-REACH_OF_SPEECH).split(/\s+/);
  if (ending.some((word) => rules.speechVerbs.has(word) || rules.namingWords.has(word))) return false;
  const word = first.toLowerCase();
  if (!rules.openers.has(word)) return !quote && !last.endsWith(")") && !rules.captionEndings.test(first) && !mark;
  if (!quote && (first.length < 2 || rules.titles.has(word))) return rules.captionEndings.test(last) && first !== "I";
  return /^[\p{Ll}\d]/u.test(last) || rules.captionEndings.test(last);
}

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
