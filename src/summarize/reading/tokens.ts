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

/** Not that of `scoringWords`, which is called within this one's loop and would reset it. */
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
const OPENS_QUOTATION = /["“‘'] ?$/;
const ACRONYM = /^\p{Lu}{2,}$/u;

export function tokensOf(text: string, { openers, stopWords }: LanguageRules): Token[] {
  const own = outsideQuotations(text);
  const isUnspaced = hasUnspacedScript(text);
  const tokens: Token[] = [];
  let end = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const [written, gap] = [match[0], text.slice(end, match.index)];
    const lower = written.toLowerCase();
    const isCapitalized = lower[0] !== written[0];
    const isAcronym = isCapitalized && ACRONYM.test(written);
    const mayBeCommon = isCapitalized && !isAcronym && (end === 0 || written.length === 1 || OPENS_QUOTATION.test(gap));
    const isName = isCapitalized && !(mayBeCommon && (openers.has(lower) || stopWords.has(lower)));
    const isQuoted = own[match.index] === " ";
    for (const word of isUnspaced ? scoringWords(written) : [lower]) {
      tokens.push({ word, isName, isCapitalized, isAcronym, isQuoted, gap });
    }
    end = match.index + written.length;
  }
  return tokens;
}
