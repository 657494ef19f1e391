import { isFullStop, lacksOnlyItsSpace } from "./full-stops.ts";
import type { LanguageRules } from "./languages/rules.ts";
import { asRead, collapseSpace } from "./normalize.ts";
import { CLOSERS, GERMAN_CLOSERS, STOPS, SURE_STOPS } from "./punctuation.ts";
import { HAN_AND_KANA } from "./scripts.ts";
import type { Stop } from "./stop.ts";
import { hasWords } from "./words.ts";

const MARK = `[${STOPS}${SURE_STOPS}]`;
const CLOSER = String.raw`[${CLOSERS}]|[${GERMAN_CLOSERS}](?!\S)|\[\d{1,3}\]|\s[”’»](?![A-Za-zÀ-ỹ])|\s["')](?=\s*$)`;
const STOP = new RegExp(String.raw`(${MARK}(?:${MARK}|\s{1,2}\.(?=[\s.]|$))*)((?:${CLOSER})*)`, "g");
/** A full stop between a word and a capital, as most are. Only an abbreviation can then keep the sentence going. */
const PLAIN_STOP = /(?<= ([A-Za-z][a-z]{1,20}|[a-zà-öø-ÿăđĩũơưạ-ỹ]{2,20}))\.["”]?\s{1,4}["“]?[A-ZĐ]/y;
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
