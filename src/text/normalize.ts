import { hasUnspacedScript, UNSPACED, WIDE } from "./scripts.ts";

// Node's stripVTControlCharacters is too greedy here: it can take the word between a code and a later bell.
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's codes begin with one
export const TERMINAL_CODE = /\x1b\[[\d;]*[A-Za-z]/g;
/** Composed Latin letters and common punctuation, which read as they are written. Most text has nothing else. */
const PLAIN = String.raw` -~\u00a1-\u02ff\u1ea0-\u1ef9\u2010-\u2027`;
const MAY_READ_OTHERWISE = new RegExp(String.raw`[^${PLAIN}\t-\r\u00a0]`);
const MAY_BE_UNTIDY = new RegExp(`[^${PLAIN}]| {2}`);
const UNSPACED_WRAP = new RegExp(
  String.raw`(?<=[${UNSPACED}${WIDE}][“”‘’]?)[ \t]*(?:(?:\r\n|[\n\r])[ \t]*){1,2}(?=[“”‘’]?[${UNSPACED}${WIDE}])`,
  "gu",
);

/** The form in which a sentence is scored, encoded, cached and quoted: as it reads, with white space collapsed. */
export function normalize(text: string): string {
  return MAY_BE_UNTIDY.test(text) ? collapseSpace(unwrap(asRead(text))).trim() : text.trim();
}

/** In NFC, and without the colour codes that text saved from a terminal has. */
export function asRead(text: string): string {
  return MAY_READ_OTHERWISE.test(text) ? text.replace(TERMINAL_CODE, "").normalize("NFC") : text;
}

export function collapseSpace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ");
}

/** A script without spaces wraps in the middle of a word, so its line ends stand for no space. */
function unwrap(text: string): string {
  return hasUnspacedScript(text) ? text.replace(UNSPACED_WRAP, "") : text;
}
