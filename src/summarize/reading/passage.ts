import type { LanguageRules } from "../../text/languages/rules.ts";
import type { Sentence } from "../sentences.ts";
import type { StemmedConcepts } from "../stemmed-concepts.ts";
import type { QuotationState } from "./quotations.ts";
import type { Token } from "./tokens.ts";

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
