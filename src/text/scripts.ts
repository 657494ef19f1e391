// The insides of character classes, to be joined into patterns. Ranges compile far faster than \p{Script} does.
/** Chinese characters and Japanese kana. Rare characters beyond the first plane need the u flag. */
export const HAN_AND_KANA = String.raw`\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\u{20000}-\u{3ffff}`;
/** With their punctuation. Each takes two columns. */
export const WIDE = String.raw`${HAN_AND_KANA}\u3001-\u303f\uff01-\uff60`;
/** Thai and Lao letters and marks. These scripts end a sentence with a space. */
export const STOPLESS = String.raw`\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd`;
/** The scripts with no spaces between words: those above, Burmese and Khmer. */
export const UNSPACED = String.raw`${HAN_AND_KANA}${STOPLESS}\u1000-\u109f\u1780-\u17ff`;

const BEYOND_ALPHABETS = /[\u0e00-\u17ff\u3000-\uffff]/;
const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`, "u");

export function hasUnspacedScript(text: string): boolean {
  return BEYOND_ALPHABETS.test(text) && UNSPACED_LETTER.test(text);
}
