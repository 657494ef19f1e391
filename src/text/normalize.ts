// Node's stripVTControlCharacters is too greedy here: it can take the word between a code and a later bell.
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's codes begin with one
const TERMINAL_CODE = /\x1b\[[\d;]*[A-Za-z]/g;

/** The form in which a sentence is scored, encoded, cached and quoted: as it reads, with white space collapsed. */
export function normalize(text: string): string {
  return asRead(text)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** In NFC, and without the colour codes that text saved from a terminal has. */
export function asRead(text: string): string {
  return text.replace(TERMINAL_CODE, "").normalize("NFC");
}
