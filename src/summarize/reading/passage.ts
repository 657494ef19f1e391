import type { LanguageRules } from "../../text/languages/rules.ts";
import { hasUnbalancedQuotes } from "../../text/quotations.ts";
import { hasUnspacedScript } from "../../text/scripts.ts";
import { scoringWords } from "../../text/words.ts";
import type { StemmedConcepts } from "../analysis/concepts.ts";
import type { Sentence } from "../analysis/sentences.ts";

/** The text, as the rules of reading see it. */
export interface Passage {
  sentences: Sentence[];
  concepts(): StemmedConcepts;
  quotations(): QuotationState[];
  rulesAt(index: number): LanguageRules;
  /** Compressed. */
  textAt(index: number): string;
  tokensAt(index: number): Token[];
  /** Its topical words, as concepts. */
  topicsAt(index: number): number[];
  lostConnective(index: number): boolean;
}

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

/** A sentence that `ends` a quotation makes it whole together with the sentence before. */
type QuotationState = "whole" | "cut" | "ends";

/** Past this many sentences, an opening mark was more likely never closed. */
const MAX_QUOTATION_LENGTH = 8;
const QUOTED = /[“„«「][^”“»」]*[”“»」]|"[^"]*"|(?<=^|[ (])['‘]\S.*?(?<=\S)['’](?=$|[ .,;:!?)])/gu;

export function findQuotations(sentences: Sentence[]): QuotationState[] {
  const states: QuotationState[] = [];
  let open = -Infinity;
  sentences.forEach(({ text, documentIndex }, index) => {
    const isCut = hasUnbalancedQuotes(text);
    states.push(isCut ? "cut" : "whole");
    if (!isCut) return;
    const goesOn = index - open < MAX_QUOTATION_LENGTH && sentences[open].documentIndex === documentIndex;
    // The sentences between have no marks, but are someone's words all the same.
    if (goesOn) states.fill("cut", open, index);
    const leavesOpen = ["”", "’"].some((mark) => !hasUnbalancedQuotes(text + mark));
    if (goesOn && !leavesOpen && index === open + 1) states[index] = "ends";
    open = leavesOpen ? index : -Infinity;
  });
  return states;
}

/** The writer's own words, with blanks in place of the quotations. */
function outsideQuotations(text: string): string {
  return text.replace(QUOTED, ({ length }) => " ".repeat(length));
}
