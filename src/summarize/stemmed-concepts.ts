import { unique } from "../collections.ts";
import { rulesFor } from "../text/languages/index.ts";
import { scoringWords } from "../text/words.ts";
import { type Concepts, conceptsOf, countHolders, numberOf } from "./concepts.ts";
import type { Sentence } from "./sentences.ts";
import type { SourceDocument } from "./source.ts";

/** Concepts over stems, so that "flood" and "floods" are one. The arrays have a value for each concept. */
export interface StemmedConcepts extends Concepts {
  /** It has a word that is no stop word. */
  isTopical: Uint8Array;
  /** It has a word such as "I" or "you". */
  isPersonal: Uint8Array;
  /** How many documents hold it. */
  documents: Int32Array;
  /** The words of another text, such as a title or a query. One that no sentence holds has no concept. */
  lookUp(text: string): { stem: string; concept?: number; isTopical: boolean }[];
}

export function stemmedConcepts(sentences: Sentence[], documents: SourceDocument[]): StemmedConcepts {
  const rules = documents.map(({ language }) => rulesFor(language));
  const languages = unique(rules);
  const vocabulary = new Map<string, number>();
  const knownWords = new Map(languages.map((language) => [language, new Map<string, number>()]));
  const topical: number[] = [];
  const personal: number[] = [];
  const stemmed = sentences.map(({ words, documentIndex }) => {
    const language = rules[documentIndex];
    const known = knownWords.get(language) as Map<string, number>;
    const learn = (word: string) => {
      const stem = numberOf(vocabulary, language.stem(word));
      if (!language.stopWords.has(word)) topical.push(stem);
      if (language.personal.has(word)) personal.push(stem);
      known.set(word, stem);
      return stem;
    };
    return words.map((word) => known.get(word) ?? learn(word));
  });

  const concepts = conceptsOf(vocabulary, stemmed);
  return {
    ...concepts,
    isTopical: concepts.having(topical),
    isPersonal: concepts.having(personal),
    documents: countHolders(concepts, (index) => sentences[index].documentIndex),
    lookUp: (text) =>
      scoringWords(text).map((word) => {
        const stems = languages.map(({ stem }) => stem(word));
        const stem = stems.find((one) => concepts.vocabulary.has(one)) ?? stems[0];
        const isTopical = !languages.some(({ stopWords }) => stopWords.has(word));
        return { stem, concept: concepts.vocabulary.get(stem), isTopical };
      }),
  };
}

/** The pairs that the sentences share with another text, from its words as `lookUp` gives them. */
export function pairsAmong({ pairOf }: Concepts, words: { concept?: number }[]): number[] {
  return words.slice(1).flatMap(({ concept: second }, at) => {
    const first = words[at].concept;
    return (first === undefined || second === undefined ? undefined : pairOf(first, second)) ?? [];
  });
}
