import { hasUnbalancedQuotes } from "../../text/quotations.ts";
import type { Sentence } from "../sentences.ts";

/** A sentence that `ends` a quotation makes it whole together with the sentence before. */
export type QuotationState = "whole" | "cut" | "ends";

/** Past this many sentences, an opening mark was more likely never closed. */
const LONGEST_QUOTATION = 8;
const QUOTED = /[“„«「][^”“»」]*[”“»」]|"[^"]*"|(?<=^|[ (])['‘]\S.*?(?<=\S)['’](?=$|[ .,;:!?)])/gu;

export function findQuotations(sentences: Sentence[]): QuotationState[] {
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

/** The writer's own words, with blanks in place of the quotations. */
export function outsideQuotations(text: string): string {
  return text.replace(QUOTED, ({ length }) => " ".repeat(length));
}
