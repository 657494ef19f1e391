import { rulesFor } from "../text/languages/index.ts";
import { isQuestion } from "../text/punctuation.ts";
import { hasUnbalancedQuotes } from "../text/quotations.ts";
import type { Sentence } from "./sentences.ts";
import type { SourceDocument } from "./source.ts";

/** What makes a sentence read badly once it is taken out of its text. */
export type Flaw = "PRONOUN" | "DANGLING" | "HALF_QUOTATION" | "CAPTION" | "QUESTION";

export interface Flaws {
  alone: Flaw[];
  /** Those that remain when the sentence before it is in the summary. */
  inContext: Flaw[];
}

/** "Grim find: Cleaners came upon the box." */
const LABEL = /^['"‘“]?\p{Lu}[^\s:]*(?: [^\s:]+){0,3}: ['"‘“]?\p{Lu}/u;
/** But not "iPhone". */
const LOWER_CASE_OPENING = /^\(?\p{Ll}(?!\p{Lu})/u;
/** Past this many sentences, an opening mark was more likely never closed. */
const LONGEST_QUOTATION = 8;

type QuotationState = "whole" | "cut" | "ends";

export function findFlaws(sentences: Sentence[], documents: SourceDocument[]): Flaws[] {
  const quotations = findQuotations(sentences);
  return sentences.map(({ text, words, documentIndex, isDangling }, index) => {
    const { credits, speechVerbs, pronouns } = rulesFor(documents[documentIndex].language);
    const label = LABEL.exec(text)?.[0].split(/[ :]/);
    const isLabelled = label !== undefined && !label.some((word) => speechVerbs.has(word));
    const isFirst = sentences[index - 1]?.documentIndex !== documentIndex;
    const leans = isDangling || LOWER_CASE_OPENING.test(text);
    const listed = (isCut: boolean, isStranded: boolean) => {
      const flaws: Flaw[] = [];
      if (isStranded) flaws.push(isDangling && pronouns.test(words.join(" ")) ? "PRONOUN" : "DANGLING");
      if (isCut) flaws.push("HALF_QUOTATION");
      if (isLabelled || credits.some((pattern) => pattern.test(text))) flaws.push("CAPTION");
      if (isQuestion(text)) flaws.push("QUESTION");
      return flaws;
    };
    const quotation = quotations[index];
    const alone = listed(quotation !== "whole", leans);
    const canMend = !isFirst && (leans || quotation === "ends");
    return { alone, inContext: canMend ? listed(quotation === "cut", false) : alone };
  });
}

/** A sentence that `ends` a quotation makes it whole together with the sentence before. */
function findQuotations(sentences: Sentence[]): QuotationState[] {
  const states: QuotationState[] = [];
  let open = -Infinity;
  sentences.forEach(({ text, documentIndex }, index) => {
    const isCut = hasUnbalancedQuotes(text);
    states.push(isCut ? "cut" : "whole");
    if (!isCut) return;
    const goesOn = index - open < LONGEST_QUOTATION && sentences[open].documentIndex === documentIndex;
    // The sentences between have no marks, but are someone's words all the same.
    if (goesOn) states.fill("cut", open, index);
    const leavesOpen = ["”", "’"].some((mark) => !hasUnbalancedQuotes(text + mark));
    if (goesOn && !leavesOpen && index === open + 1) states[index] = "ends";
    open = leavesOpen ? index : -Infinity;
  });
  return states;
}
