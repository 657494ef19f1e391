// Text with no punctuation, such as dictation or automatic captions, has no sentences to find. It is cut into clauses.
import type { LanguageRules } from "../languages/rules.ts";
import { type Line, opensInLowerCase, paragraphsOf } from "../lines.ts";
import { asRead } from "../normalize.ts";
import { endsInStop, LIST_ITEM, STOPS, SURE_STOPS } from "../punctuation.ts";
import { STOPLESS } from "../scripts.ts";
import type { Span } from "../spans.ts";
import { countWords, scoringWords } from "../words.ts";

/** In words. */
const CLAUSE = { usual: 14, most: 30 };
/** A text that has a stop, or any mark, more often than once in so many words is punctuated. */
const WORDS_PER = { stop: 80, mark: 30 };
const STOP = new RegExp(String.raw`[${STOPS}]["”’)]?(?!\S)|[${SURE_STOPS}]`, "gu");
const PAUSE = /[,;:](?!\S)|[，、；]/g;
const STOPLESS_LETTER = new RegExp(`[${STOPLESS}]`);
/** Lines were broken in mid-clause if this share of them end in a word such as "the". The items of a list do not. */
const MIN_SHARE_LEANING = 0.1;
/** What each sign is worth to a cut, against the cost of a piece of twice or half the usual length, which is about 1. */
const CUT = {
  base: -2,
  stop: 8,
  opener: 4,
  subject: 2.8,
  comma: 2.5,
  lineEnd: 0.7,
  capital: 1.2,
  leaning: -6,
  midPhrase: -0.6,
};
const MAX_TOKEN_LENGTH = 200;
const SAMPLE_LENGTH = 5000;
const MIN_SHARE_COMMON = 0.2;
const MAX_WORDS_IN_SENTENCE = 60;
const REACH_OF_CUE = 6;

interface Token extends Span {
  written: string;
  spelling: string;
  words: number;
  opensLine: boolean;
}

/** Whether a whole text is unpunctuated speech, and not a list of tags, a table, or a sentence that lacks only its stop. */
export function isDictation(text: string, rules: LanguageRules): boolean {
  const opening = asRead(text.slice(0, SAMPLE_LENGTH));
  if (!isUnpunctuated(opening) || !splitClauses(text, rules)) return false;
  const words = scoringWords(opening);
  const common = words.filter((word) => rules.stopWords.has(word) || rules.joiners.has(word));
  if (rules.stopWords.size > 0 && common.length < MIN_SHARE_COMMON * words.length) return false;
  return words.length > MAX_WORDS_IN_SENTENCE || /^\P{L}*\p{Ll}/u.test(opening);
}

/** Undefined unless the text is unpunctuated and runs on for longer than a clause. */
export function splitClauses(text: string, rules: LanguageRules): Span[] | undefined {
  if (!isUnpunctuated(text)) return undefined;
  const stretches = stretchesOf(text, rules).map((stretch) => tokensIn(text, stretch));
  const isLong = (tokens: Token[]) =>
    tokens.length > 1 && tokens.reduce((all, { words }) => all + words, 0) > CLAUSE.most;
  if (!stretches.some(isLong)) return undefined;
  // A script without spaces can have no place to cut at, and is left to the rules for long sentences.
  if (stretches.some((tokens) => tokens.some(({ start, end }) => end - start > MAX_TOKEN_LENGTH))) return undefined;
  return stretches.flatMap((tokens) => (isLong(tokens) ? cut(tokens, rules) : spanOf(tokens, 0, tokens.length)));
}

function isUnpunctuated(text: string): boolean {
  // A word and its space take two characters at least, so prose is told by its first few stops.
  const most = text.length / 2 / WORDS_PER.stop;
  if (text.length < 2 * CLAUSE.most) return false;
  let stops = 0;
  for (const _ of text.matchAll(STOP)) if (++stops > most) return false;
  if (STOPLESS_LETTER.test(text)) return false;
  const words = countWords(text);
  return stops * WORDS_PER.stop <= words && (stops + (text.match(PAUSE)?.length ?? 0)) * WORDS_PER.mark <= words;
}

/** The parts that no clause crosses: lines, unless they run on; then paragraphs, unless those do too. */
function stretchesOf(text: string, rules: LanguageRules): Span[] {
  const paragraphs = paragraphsOf(text);
  const lines = paragraphs.flat();
  if (!runOn(lines, rules)) return lines;
  const isSpacedOut =
    paragraphs.length > lines.length / 3 &&
    runOn(
      paragraphs.flatMap((all) => all.slice(-1)),
      rules,
    );
  return (isSpacedOut ? [lines] : paragraphs).map((all) => spanOf(all, 0, all.length));
}

function runOn(lines: Line[], rules: LanguageRules): boolean {
  const broken = lines.slice(0, -1);
  const shareOf = (has: (line: Line) => boolean) => broken.filter(has).length / broken.length;
  if (broken.length === 0 || shareOf(({ text }) => LIST_ITEM.test(text)) > MIN_SHARE_LEANING) return false;
  const leans = ({ text }: Line) => isLeaning(text.slice(text.lastIndexOf(" ") + 1).toLowerCase(), rules);
  const widest = broken.reduce((most, { width }) => Math.max(most, width), 0);
  const isFull = (line: Line) => opensInLowerCase(line) && line.text.includes(" ") && line.width > 0.8 * widest;
  return shareOf(leans) >= MIN_SHARE_LEANING || (widest >= CLAUSE.most && shareOf(isFull) > 0.7);
}

function isLeaning(word: string, { joiners, speech }: LanguageRules): boolean {
  return joiners.has(word) || speech.leaners.has(word);
}

function tokensIn(text: string, { start, end }: Span): Token[] {
  return Array.from(text.slice(start, end).matchAll(/\S+/g), ({ 0: token, index }) => {
    const written = asRead(token);
    return {
      start: start + index,
      end: start + index + token.length,
      written,
      spelling: scoringWords(written).join(" "),
      words: countWords(written),
      opensLine: /[\r\n]/.test(text[start + index - 1] ?? ""),
    };
  });
}

/** The division whose cuts are likeliest and whose pieces are nearest the usual length, by dynamic programming. */
function cut(tokens: Token[], rules: LanguageRules): Span[] {
  const best = new Float64Array(tokens.length + 1).fill(-Infinity, 1);
  const previous = new Int32Array(tokens.length + 1);
  for (let end = 1; end <= tokens.length; end++) {
    const worth = end < tokens.length ? worthOfCut(tokens, end, rules) : 0;
    for (let start = end - 1, words = 0; start >= 0 && end - start <= CLAUSE.most; start--) {
      words += tokens[start].words;
      if (words > CLAUSE.most && start < end - 1) break;
      const total = best[start] + worth - 2 * Math.log(Math.max(1, words) / CLAUSE.usual) ** 2;
      if (total > best[end]) [best[end], previous[end]] = [total, start];
    }
  }
  const pieces: Span[] = [];
  for (let end = tokens.length; end > 0; end = previous[end]) pieces.push(spanOf(tokens, previous[end], end));
  return pieces.reverse();
}

function worthOfCut(tokens: Token[], at: number, rules: LanguageRules): number {
  const [last, next] = [tokens[at - 1], tokens[at]];
  if (endsInStop(last.written) && !rules.titles.has(last.spelling)) return CUT.stop;
  const ahead = tokens
    .slice(at, at + REACH_OF_CUE)
    .map(({ spelling }) => spelling)
    .join(" ");
  const { clauseOpeners, subjects } = rules.speech;
  return (
    CUT.base +
    (clauseOpeners.test(ahead) ? CUT.opener : subjects.test(ahead) ? CUT.subject : 0) +
    (/[,;:，；]$/.test(last.written) ? CUT.comma : 0) +
    (next.opensLine ? CUT.lineEnd : 0) +
    (/^\p{Lu}\p{Ll}/u.test(next.written) && rules.openers.has(next.spelling) ? CUT.capital : 0) +
    (isLeaning(last.spelling, rules) ? CUT.leaning : 0) +
    (rules.openers.has(next.spelling.split(" ")[0]) || next.spelling === "and" ? 0 : CUT.midPhrase)
  );
}

function spanOf(parts: Span[], from: number, to: number): Span {
  return { start: parts[from].start, end: parts[to - 1].end };
}
