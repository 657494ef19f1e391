// The words by which a search finds a text: its stems, without the stop words.
import { unique } from "../lib/collections.ts";
import { rulesFor } from "./languages/index.ts";
import { withoutRememberingStems } from "./languages/stems.ts";
import { scoringWords } from "./words.ts";

/** A run of letters can be as long as its text. */
const MAX_TERM_LENGTH = 40;
const TERM_START = new RegExp(`^.{1,${MAX_TERM_LENGTH}}`, "u");

/** In order, from a normalized text. A term has only letters, marks and digits. */
export function termsOf(text: string, language: string): string[] {
  const { stopWords, stem } = rulesFor(language);
  const termOf = (word: string) =>
    word.length > MAX_TERM_LENGTH ? (TERM_START.exec(word)?.[0] ?? word) : stem(word) || word;
  const words = scoringWords(text).filter((word) => !stopWords.has(word));
  // A worker would keep them past their document's deletion, and a query may come under `cache: NONE`.
  return withoutRememberingStems(() => words.map(termOf));
}

/** For each word of a query, its terms in any of the languages. A few words are too few to tell their own by. */
export function queryTerms(query: string, languages: string[]): string[][] {
  const byWord = unique(scoringWords(query)).map((word) => unique(languages.flatMap((one) => termsOf(word, one))));
  return [...new Map(byWord.map((terms) => [terms.join(), terms])).values()].filter(({ length }) => length > 0);
}
