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
  /^(?:[•◦▪●■►・]|[-*+–] |\(?\d{1,3}[.)] |\(?(?:[a-z]|[ivx]{2,4})\) |[\d一二三四五六七八九十]{1,3}、)/u;

const ENDING = new RegExp(String.raw`[${STOPS}${SURE_STOPS}](?: ?[${CLOSERS}]|[${GERMAN_CLOSERS}]|\[\d{1,3}\])*$`, "u");
const STOPLESS_ENDING = new RegExp(String.raw`[${STOPLESS}](?: ?[\d${CLOSERS}(%,:])*$`, "u");
const WIDE_ENDING = new RegExp(`[${WIDE_STOPS}][${CLOSERS}]*$`, "u");
const QUESTION_ENDING = new RegExp(`[?？؟][ ${STOPS}${WIDE_STOPS}${CLOSERS}${GERMAN_CLOSERS}]{0,3}$`, "u");
const MAX_ENDING_LENGTH = 24;

/** Whether a trimmed text ends in a stop. Closing quotes, brackets and footnote marks may follow it. */
export function endsInStop(text: string): boolean {
  return text.endsWith(".") || ENDING.test(text.slice(-MAX_ENDING_LENGTH));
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
