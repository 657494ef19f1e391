import type { LanguageRules } from "../languages/rules.ts";
import { asRead, collapseSpace } from "../normalize.ts";
import { CLOSERS, GERMAN_CLOSERS, LOOSE_NOTE_MARK, NOTE_MARK, STOPS, SURE_STOPS } from "../punctuation.ts";
import { HAN_AND_KANA, STOPLESS } from "../scripts.ts";
import { hasWords } from "../words.ts";

const MARK = `[${STOPS}${SURE_STOPS}]`;
/** Not the "[3]" of "[3] shows", nor the number of the next entry in "2020. [3] Lee, A.". */
const LOOSE_NOTE = String.raw`(?:${LOOSE_NOTE_MARK})(?=\s*$|\s?\[\d|\s+["“]?[A-ZĐ](?![a-z]*(?:, [A-Z])?\.))`;
const CLOSER = String.raw`[${CLOSERS}]|[${GERMAN_CLOSERS}](?!\S)|${NOTE_MARK}|${LOOSE_NOTE}|\s[”’»](?![A-Za-zÀ-ỹ])|\s["')](?=\s*$)`;
const STOP = new RegExp(String.raw`(${MARK}(?:${MARK}|\s{1,2}\.(?=[\s.]|$))*)((?:${CLOSER})*)`, "g");
/** A full stop between a word and a capital, as most are. Only an abbreviation can then keep the sentence going. */
const PLAIN_STOP = /(?<= ([A-Z][a-z]{7,20}|[a-zà-öø-ÿăđĩũơưạ-ỹ]{2,20}))\.["”]?\s{1,4}["“]?[A-ZĐ]/y;
const SURE_STOP = new RegExp(`[${SURE_STOPS}]`);
const HAN_OR_KANA_AROUND = new RegExp(String.raw`[${HAN_AND_KANA}]\n[${HAN_AND_KANA}]`, "u");
const CONTEXT = 96;

/** The positions in a block of prose at which one sentence ends and another follows. Quotations are split like the rest. */
export function findBoundaries(block: string, rules: LanguageRules): number[] {
  const boundaries: number[] = [];
  let start = 0;
  for (let match = STOP.exec(block); match; match = STOP.exec(block)) {
    const end = match.index + match[0].length;
    if (end === block.length) continue;
    if (!isPlainStop(block, match.index, rules) && !endsSentence(readStop(block, start, match), rules)) continue;
    boundaries.push(end);
    start = end;
  }
  return boundaries;
}

function isPlainStop(block: string, position: number, rules: LanguageRules): boolean {
  PLAIN_STOP.lastIndex = position;
  const word = PLAIN_STOP.exec(block)?.[1].toLowerCase();
  return (
    word !== undefined && !rules.titles.has(word) && !rules.numberLabels.has(word) && !rules.abbreviations.has(word)
  );
}

function readStop(block: string, start: number, { 0: whole, 1: marks, 2: closers, index }: RegExpExecArray): Stop {
  const context = (from: number, to: number) => collapseSpace(asRead(block.slice(from, to)));
  const end = index + whole.length;
  return {
    marks,
    closers,
    before: context(Math.max(start, index - CONTEXT), index).trimStart(),
    after: context(end, end + CONTEXT),
    sentenceOpensInLowerCase: /^\P{L}*\p{Ll}/u.test(block.slice(start, start + CONTEXT)),
  };
}

function endsSentence(stop: Stop, rules: LanguageRules): boolean {
  const { marks, closers, before, after } = stop;
  if (!hasWords(before) || !hasWords(after)) return false;
  // "Some critics[who?] Lee among them"
  if (marks === "?" && closers.startsWith("]") && /\S\[[\p{Ll} ]+$/u.test(before)) return false;
  if (SURE_STOP.test(marks) || isNarrowStop(stop)) return isSureStop(stop, rules);
  if (!after.startsWith(" ")) return lacksOnlyItsSpace(stop, rules);
  if (/^ (?:["'] ?)?(?:[,;:]|[.!?]+ )/.test(after)) return false;
  const next = nextWord(after);
  const lowerCaseFollows = /^\p{Ll}(?!\p{Lu})/u.test(next);
  if (closers && lowerCaseFollows) return false;
  if (/[!?؟]/.test(marks)) {
    // "— Where? — she asked."
    if (/^ [—–-] ?\p{L}/u.test(after) && (lowerCaseFollows || /["”»]/.test(closers))) return false;
    if (lowerCaseFollows) return stop.sentenceOpensInLowerCase || marks !== "!";
    return !(closers && isAttribution(after, rules));
  }
  if (marks !== ".") return /^[\p{Lu}\p{Lo}]/u.test(next) && !/[([]$/.test(before);
  return before.endsWith(" ") || isFullStop(stop, next, lowerCaseFollows, rules);
}

/** Chinese and Japanese are also typed with ASCII marks, and still no space. */
function isNarrowStop({ marks, before, after }: Stop): boolean {
  return /^(?:\.|[!?]+)$/.test(marks) && HAN_OR_KANA_AROUND.test(`${before.at(-1)}\n${after[0]}`);
}

function isSureStop({ marks, closers, before, after }: Stop, rules: LanguageRules): boolean {
  if (marks === "．" && /[\d０-９Ａ-ｚ]$/.test(before)) return false;
  return !(closers && rules.quotationTails.test(after.trimStart()));
}

function isAttribution(after: string, rules: LanguageRules): boolean {
  const verb = /^(?: \p{Lu}[\p{L}.'’-]*){1,3} (\p{Ll}+)(?:[.,]| \p{Ll})/u.exec(after)?.[1];
  return verb !== undefined && rules.speechVerbs.has(verb);
}

function nextWord(after: string): string {
  return /[\p{L}\p{N}]+/u.exec(after)?.[0] ?? "";
}

const ENDS_STOPLESS = new RegExp(`[${STOPLESS}]$`);
const LIST_NUMBER = /^(?:[#*+•⁃-]+ ?)?\(?(?:[ivx]{2,4}|\d{1,3}(?:\.\d{1,2})*|[a-zA-Z]|[IVX]{1,4})$/;
/** "Chapter 3", with nothing before it. */
const PART_NUMBER = /^(?:#+ )?(\p{L}+) (?:\d{1,3}(?:\.\d{1,2})*|[A-Z]|[IVX]{1,4})$/u;
const LABEL_NUMBER = /^ \(?(?:[\d§¶]|[IVXL]{2,}\b|[IVX],|[A-Z]{1,3}-?\d)/;
const DOTTED_ACRONYM = /^(?:\p{L}{1,2}\.)+\p{L}$/u;
/** "l'art. 5" */
const ELIDED_ARTICLE = /^[a-z]{0,3}l['’]/;
const SHORTENED_NAME = /^\p{Lu}[\p{Ll}'’]{1,6}$/u;
const ORDINAL = /^(?:\d{1,3}|[IVX]{1,5})$/;
const DOMAIN_ENDING = /^(?:com|org|net|edu|gov|info|io|co|uk|vn|js|txt|pdf)$/i;
/** Shorter words before a stop and a small letter are more often abbreviations that no list holds. */
const MIN_PLAIN_WORD = 5;

/** Whether a dot before a space ends its sentence, or only an abbreviation or a number. */
function isFullStop(stop: Stop, next: string, lowerCaseFollows: boolean, rules: LanguageRules): boolean {
  // Thai has dots only in abbreviations.
  if (LIST_NUMBER.test(stop.before) || ENDS_STOPLESS.test(stop.before)) return false;
  if (rules.partNames.has(PART_NUMBER.exec(stop.before)?.[1].toLowerCase() ?? "")) return false;
  // "1.955. 000" is one number with a stray space.
  if (/\d\.\d{3}$/.test(stop.before) && /^ \d{3}\b/.test(stop.after)) return false;
  const written = lastWord(stop.before);
  const word = written.toLowerCase();
  // "5 ms." and "a rep." are not titles, and neither is the initial in "Malcolm V."
  const casedAsTitle =
    !/^\p{Ll}/u.test(written) || stop.sentenceOpensInLowerCase || /^(?:v|vs|cf|viz|.*\..*)$/.test(word);
  const isInitial = /^\p{Lu}$/u.test(written);
  if (isTitle(isInitial ? written : word, rules) && casedAsTitle && !stop.closers) return false;
  // "Fig.3 Results" and "Sec.(2) Leases" cite no note.
  if (rules.numberLabels.has(word) && /^\(?\d/.test(stop.closers)) return false;
  if (isInCitation(stop, written, rules)) return false;
  if (rules.numberLabels.has(word.replace(ELIDED_ARTICLE, "")) && LABEL_NUMBER.test(stop.after)) return false;
  const isOrdinal = rules.hasDottedOrdinals && ORDINAL.test(written);
  if (isInitial || isOrdinal || DOTTED_ACRONYM.test(word) || rules.abbreviations.has(word)) {
    const quoteCloses = /["”’']/.test(stop.closers);
    return quoteCloses || opensSentence(stop.after, rules);
  }
  if (!lowerCaseFollows || stop.sentenceOpensInLowerCase) return true;
  return (
    word.length >= MIN_PLAIN_WORD ||
    (word.length > 2 && written === word && !rules.numberLabels.has(word) && rules.openers.has(next))
  );
}

/** No list holds all the words that lawyers shorten, so a short one with a capital is also judged by what follows it. */
function isInCitation({ before, after, closers }: Stop, written: string, rules: LanguageRules): boolean {
  if (closers || !SHORTENED_NAME.test(written)) return false;
  if (rules.citationTails.test(after)) return true;
  // "(D. Mass. 1999)"
  if (/\([^()]{0,30}$/.test(before) && /^[^()]{0,24} ?\d{4}\)/.test(after)) return true;
  const [, next = "", dot] = /^ (\p{Lu}\p{L}*)(\.?)/u.exec(after) ?? [];
  // "347 Mass. 12", but not "at Virginia Tech. 12 students".
  const isBetweenNumbers = /^ \(?\d/.test(after) && /(?:[\d.;] |\(|^)$/.test(before.slice(0, -written.length));
  const inChain = dot === "." && (next.length === 1 || SHORTENED_NAME.test(next)) && !/^(?:Mrs?|Ms|Dr)$/.test(next);
  const goesOn = isBetweenNumbers || inChain || /^ \p{Ll}/u.test(after);
  return goesOn && rules.citationWords.has(written.toLowerCase());
}

/** "The vote passed.Members cheered", as scraped pages have it; but not an address, a file name or code. */
function lacksOnlyItsSpace({ marks, before, after }: Stop, rules: LanguageRules): boolean {
  const left = before.slice(before.lastIndexOf(" ") + 1);
  const right = /^["“]?(\p{Lu}\p{Ll}+|[AI])(?:['’-]\p{L}+)?[,:;.!?]?(?: |$)/u.exec(after)?.[1];
  if (right === undefined || marks.length > 1 || DOMAIN_ENDING.test(right) || /[/@\\=_]|\D\./.test(left)) return false;
  const word = lastWord(left).toLowerCase();
  if (isTitle(word, rules) || rules.abbreviations.has(word)) return false;
  return /^\p{Ll}{2,}$/u.test(left)
    ? right.length > 1 || opensSentence(after, rules)
    : word.length > 1 && opensSentence(after, rules);
}

/** Also a chain of them: "PGS.TS". */
function isTitle(word: string, rules: LanguageRules): boolean {
  return rules.titles.has(word) || word.split(".").every((part) => rules.titles.has(part));
}

function opensSentence(after: string, rules: LanguageRules): boolean {
  const opener = /^ ?(?:["'“‘(„¿¡]|« ?)?(\p{Lu}\p{Ll}*|\p{Lo}[\p{Lo}\p{M}]*)(?![\p{L}-])(\.?)/u.exec(after);
  const isInitial = opener?.[1].length === 1 && opener[2] === ".";
  return opener !== null && !isInitial && rules.openers.has(opener[1].toLowerCase());
}

function lastWord(before: string): string {
  const token = before.slice(before.lastIndexOf(" ") + 1);
  return /$(?<=([\p{L}\p{M}\p{N}.'’°]*))/u.exec(token)?.[1].replace(/^[.'’]+/, "") ?? "";
}

/** A run of stops, with a little of the text on each side in NFC. */
interface Stop {
  marks: string;
  closers: string;
  /** Since the sentence began, as far as the context reaches. */
  before: string;
  after: string;
  sentenceOpensInLowerCase: boolean;
}
