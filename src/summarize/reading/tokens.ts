import type { LanguageRules } from "../../text/languages/rules.ts";
import { hasUnspacedScript } from "../../text/scripts.ts";
import { scoringWords } from "../../text/words.ts";
import { outsideQuotations } from "./quotations.ts";

/** A word with what its lower-case form has lost. */
export interface Token {
  word: string;
  /** It has a capital, which is not merely that of a common first word. */
  isName: boolean;
  isCapitalized: boolean;
  isAcronym: boolean;
  isQuoted: boolean;
  /** What stands between it and the word before. */
  gap: string;
}

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
const CAPITAL = /^\p{Lu}/u;
const ACRONYM = /^\p{Lu}{2,}$/u;

export function tokensOf(text: string, { openers, stopWords }: LanguageRules): Token[] {
  const own = outsideQuotations(text);
  let end = 0;
  return Array.from(text.matchAll(WORD)).flatMap(({ 0: written, index }) => {
    const gap = text.slice(end, index);
    const opens = end === 0 || /["“‘'] ?$/.test(gap);
    end = index + written.length;
    const words = hasUnspacedScript(written) ? scoringWords(written) : [written.toLowerCase()];
    const isAcronym = ACRONYM.test(written);
    const isCommon =
      (opens || written.length === 1) && !isAcronym && (openers.has(words[0]) || stopWords.has(words[0]));
    const isCapitalized = CAPITAL.test(written);
    const isName = isCapitalized && !isCommon;
    return words.map((word) => ({ word, isName, isCapitalized, isAcronym, isQuoted: own[index] === " ", gap }));
  });
}
