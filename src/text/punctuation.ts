import { STOPLESS } from "./scripts.ts";

// The insides of character classes, to be joined into patterns.
export const STOPS = ".!?…؟";
/** The stops of scripts that put no space after one. */
const WIDE_STOPS = "。！？｡．";
/** Marks with no other use than to end a sentence: those, the danda, and the Urdu, Armenian, Ethiopic, Burmese and Khmer. */
export const SURE_STOPS = `${WIDE_STOPS}।॥۔։።။។`;
export const CLOSERS = String.raw`"'”’»›)\]}」』）】》*_`;
/** Marks that open a quotation in most languages, but close one in German. */
export const GERMAN_CLOSERS = "“‘«‹";

/** A bullet or a number at the start of a normalized line. */
export const LIST_ITEM =
  /^(?:[•◦▪●■►・]|[-*+–] |\(?\d{1,3}(?:\.?\)|[./]) |\(?(?:[a-zđA-H]|[ivx]{2,4})\.?\) |[a-h]\. |[\d一二三四五六七八九十]{1,3}、)/u;

const NOTE_NUMBERS = String.raw`\d{1,3}(?:[,–-] ?\d{1,3}){0,9}`;
/** What may be set close after a stop to cite a source: "[3]", "[note 1]", "[citation needed]", "[4]: 12–14", "¹", "†". */
export const NOTE_MARK = String.raw`\[[^\[\]]{1,40}\](?::\s?(?:pp?\.\s?|§\s?)?(?:\d{1,4}|[ivx]{1,5}\b)(?:[,–-]\s?\d{1,4}){0,5})?|[⁰¹²³⁴-⁹†‡](?:[,˒⁻–](?=[¹²³⁴-⁹]))?|\(${NOTE_NUMBERS}\)`;
/** The same with a space before it, or as raised digits that were copied flat: "tall. [3]" and "tall.3,4". */
export const LOOSE_NOTE_MARK = String.raw` \[${NOTE_NUMBERS}\]|(?<=[a-z]{3}\)?\.["”]?)${NOTE_NUMBERS}`;

const ENDING = new RegExp(
  `[${STOPS}${SURE_STOPS}](?: ?[${CLOSERS}]|[${GERMAN_CLOSERS}]|${NOTE_MARK}|${LOOSE_NOTE_MARK})*$`,
  "u",
);
const STOPLESS_ENDING = new RegExp(String.raw`[${STOPLESS}](?: ?[\d${CLOSERS}(%,:])*$`, "u");
const WIDE_ENDING = new RegExp(`[${WIDE_STOPS}][${CLOSERS}]*$`, "u");
const QUESTION_ENDING = new RegExp(`[?？؟][ ${STOPS}${WIDE_STOPS}${CLOSERS}${GERMAN_CLOSERS}]{0,3}$`, "u");
const MAX_ENDING_LENGTH = 24;
const MAX_LENGTH_OF_NOTES = 120;

/** Whether a trimmed text ends in a stop. Closing quotes, brackets and footnote marks may follow it. */
export function endsInStop(text: string): boolean {
  if (text.endsWith(".")) return true;
  return ENDING.test(text.slice(/[\]\d]/.test(text.slice(-1)) ? -MAX_LENGTH_OF_NOTES : -MAX_ENDING_LENGTH));
}

/** In a stop, or in a script that has none. */
export function endsAsSentence(text: string): boolean {
  return endsInStop(text) || STOPLESS_ENDING.test(text.slice(-MAX_ENDING_LENGTH));
}

export function isQuestion(sentence: string): boolean {
  return QUESTION_ENDING.test(sentence.slice(-4));
}

/** What stands between a sentence and the next in running text: a line end where nothing else would keep them apart. */
export function separatorAfter(sentence: string): string {
  if (WIDE_ENDING.test(sentence.slice(-MAX_ENDING_LENGTH))) return "";
  return endsAsSentence(sentence) ? " " : "\n";
}

/** The same in a summary, where what follows a colon stays on its line. */
export function separatorInSummary(sentence: string): string {
  return sentence.endsWith(":") ? " " : separatorAfter(sentence);
}

/** At most one character separates sentences: a line end where there is no stop to keep them apart. */
export function joinSentences(texts: string[]): string {
  return texts.map((text, at) => (at === texts.length - 1 ? text : text + separatorInSummary(text))).join("");
}
