// Whether a piece of a page is written in words, as code, formulas and most cells are not.
import { UNSPACED } from "../../scripts.ts";

const WORD = String.raw`[("“‘]?(?:\p{L}[\p{Ll}\p{Lo}\p{M}'’-]{1,30}|\p{Lu}{4,20}|[aI])[)"”’]?[,;:.!?]?`;
const PLAIN_WORD = new RegExp(`^${WORD}$`, "u");
const PHRASE = new RegExp(`(?:^| )${WORD} ${WORD} ${WORD}(?: |$)|[${UNSPACED}]{5}`, "u");
const CLAUSE = new RegExp(`[${UNSPACED}]{8}`, "u");
const MIN_WORDS_IN_PROSE = 5;
const MIN_PLAIN_SHARE = 0.7;

/** Whether it has three words in a row. */
export function isWordy(text: string): boolean {
  return PHRASE.test(text);
}

export function readsAsProse(text: string): boolean {
  const tokens = text.split(" ");
  const words = tokens.filter((token) => PLAIN_WORD.test(token)).length;
  return (words >= MIN_WORDS_IN_PROSE && words >= MIN_PLAIN_SHARE * tokens.length) || CLAUSE.test(text);
}
