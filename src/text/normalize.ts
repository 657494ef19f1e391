import { stripVTControlCharacters } from "node:util";

/** The form in which a sentence is scored, encoded, cached and quoted: as it reads, with white space collapsed. */
export function normalize(text: string): string {
  return asRead(text)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** In NFC, and without the colour codes that text saved from a terminal has. */
export function asRead(text: string): string {
  return stripVTControlCharacters(text).normalize("NFC");
}
