// Light compression, by deletion only. An attribution, a negation or a hedge is never touched.
import { type LanguageRules, NOTHING } from "../../text/languages/rules.ts";
import { NOTE_MARK } from "../../text/punctuation.ts";
import { countWords, scoringWords } from "../../text/words.ts";

/** A sentence as a summary quotes it. */
export interface Compressed {
  /** After the sentence that precedes it in its document. */
  inContext: string;
  /** Anywhere else, where a connective would lean on nothing. */
  alone: string;
}

const PLACE = String.raw`\p{Lu}[\p{L}.'’-]*(?:,? \p{Lu}[\p{L}.'’-]*){0,5}`;
const CAPITALS = String.raw`\p{Lu}[\p{Lu}.'’-]{2,}(?:[ /]\p{Lu}[\p{Lu}.'’-]+){0,3}`;
const AGENCY = String.raw`\(\p{Lu}[\p{L}\d.&/-]*(?: [\p{L}\d.&/-]+){0,2}\)`;
const DAY = String.raw`\p{L}{3,9}\.? \d{1,2}(?:, \d{4})?`;
const DATE = `(?:,? ${DAY})?`;
const DASH = " ?(?:[—–]|-{1,2} |--) ?";
const SENTENCE = String.raw`(?=[\p{Lu}\d"“'‘])`;
/** "OSLO (AP) — ", "May 4 (AP) -- ", "Oslo (CNN)", "BERGEN, Norway -- ", "[OSLO] " and "(Dân trí) - ". */
const DATELINE = new RegExp(
  `^(?:${DAY} ${AGENCY}${DASH}|(?:${PLACE}${DATE} ?)?${AGENCY}(?:${DASH}| ?(?=[\\p{Lu}"“]))|${CAPITALS}(?:, ${PLACE})?${DATE}${DASH}|\\[${CAPITALS}\\] )${SENTENCE}`,
  "u",
);
/** After a city's name these are datelines too: "Oslo (AP) ", "Oslo, Norway -- ", "OSLO/ROME " and the "OSLO " of "OSLO A". */
const CITY_DATELINE = new RegExp(
  String.raw`^(?:${PLACE}(?: ${AGENCY})?${DATE} \(\p{Lu}{2,}\) |${PLACE}${DATE} (?:[—–]|--) (?!.*(?:[—–]|--))|\p{Lu}[\p{Lu} ]+/\p{Lu}{4,}(?: \p{Lu}{3,})? (?=\p{Lu}[\p{Ll}.])|\p{Lu}{3,}(?: \p{Lu}{3,})? (?=(?:An?|The) ))${SENTENCE}`,
  "u",
);
/** What is left of a dateline whose place was set apart on the page. */
const STRAY_DASH = new RegExp(`^(?:—|--) ${SENTENCE}`, "u");
/** A dateline stands at the top, though captions and bylines may come first. */
const MAX_DATELINE_DEPTH = 6;
const AUTHOR_AND_YEAR = String.raw`\p{Lu}[\p{L}'’-]+(?: et al\.?,?| (?:and|&) \p{Lu}[\p{L}'’-]+,?|,) (?:19|20)\d\d[a-z]?`;
/** "[3]", "[4, 7–9]" and "(Lee et al., 2020; Tran 2021)", but not "[3] shows" or "in [3]", where the mark is a name. */
const CITATION_MARK = new RegExp(
  String.raw`(?<=[\p{L}.,;"”)\]])(?: ?\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*|citation needed)\])+(?=$|[ .,;])| \(${AUTHOR_AND_YEAR}(?:; ${AUTHOR_AND_YEAR})*\)`,
  "gu",
);
/** Whatever cites a source after the final stop. */
const CLOSING_NOTES = new RegExp(`(?<=[.!?。]["”)]?)(?:${NOTE_MARK}){1,12}$`, "u");
const MIN_WORDS_LEFT = 4;

/** `depth` is how many whole sentences precede it in its document. */
export function compress(text: string, depth: number, rules: LanguageRules): Compressed {
  const unlabelled = without(text, rules.labels);
  const undated = depth <= MAX_DATELINE_DEPTH ? withoutDateline(unlabelled, rules) : unlabelled;
  const inContext = withoutCitations(undated.replace(CLOSING_NOTES, ""), rules).replace(rules.crossReferences, "");
  return { inContext, alone: without(inContext, rules.connectives) };
}

/** Speech has no datelines or citations, and its "Okay, so" leans on nothing. */
export function compressSpeech(text: string, rules: LanguageRules): Compressed {
  const inContext = without(text, rules.speech.openings);
  return { inContext, alone: without(inContext, rules.connectives) };
}

export function hasDateline(text: string, depth: number): boolean {
  return depth <= MAX_DATELINE_DEPTH && DATELINE.test(text);
}

function withoutDateline(text: string, rules: LanguageRules): string {
  if (rules.newsCities !== NOTHING && STRAY_DASH.test(text)) return without(text, STRAY_DASH);
  const city = CITY_DATELINE.exec(text)?.[0];
  if (city && isDatelineOfCity(city, rules)) return without(text, CITY_DATELINE);
  const dateline = DATELINE.exec(text)?.[0];
  if (!dateline) return text;
  // "MYTH — Pumps never fail" and "(Unconfirmed) A pump failed" have the form of a dateline.
  const spelling = scoringWords(dateline).join(" ");
  const qualifies = rules.listCues.test(spelling) || rules.qualifyingLabels.test(spelling);
  const hasAgency = dateline.includes("(");
  const hasDash = /[—–\]-] ?$/.test(dateline);
  const isSure = hasDash
    ? hasAgency || rules.qualifyingLabels !== NOTHING
    : isAgencyBeforeSentence(text, dateline, rules);
  return isSure && !qualifies ? without(text, DATELINE) : text;
}

/** Only a region or a date may follow the city, as against "London Metal Exchange (LME) Copper". */
function isDatelineOfCity(opening: string, { newsCities }: LanguageRules): boolean {
  const place = scoringWords(opening.split(/[,(/—–]|--/, 1)[0]).join(" ");
  return newsCities.exec(place)?.[0] === place;
}

/** With no dash, an agency's name must have its capitals, and a sentence must plainly begin: not "Maren (UK) Limited". */
function isAgencyBeforeSentence(text: string, dateline: string, { openers }: LanguageRules): boolean {
  if (/ \p{Ll}[^(]*\)/u.test(dateline)) return false;
  const next = text.slice(dateline.length).split(" ", 1)[0].toLowerCase();
  return dateline.startsWith("(") || dateline.endsWith(")") || openers.has(next);
}

function withoutCitations(text: string, { joiners, stopWords }: LanguageRules): string {
  if (!/\[|\d[a-z]?\)/.test(text)) return text;
  return text.replace(CITATION_MARK, (mark: string, at: number) => {
    const before = /\p{L}*$/u.exec(text.slice(Math.max(0, at - 20), at))?.[0].toLowerCase() ?? "";
    // "As shown in [3]" needs its mark, and "x[3]" is code.
    const isIndex = mark.startsWith("[") && before.length > 0 && before.length < 4;
    return joiners.has(before) || stopWords.has(before) || isIndex ? mark : "";
  });
}

/** What is left opens with a capital, unless it is a name such as "iPhone". */
function without(text: string, opening: RegExp): string {
  const length = opening.exec(text)?.[0].length;
  if (!length) return text;
  const rest = text.slice(length);
  return countWords(rest) < MIN_WORDS_LEFT ? text : rest.replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());
}
