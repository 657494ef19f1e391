import { lazy } from "../../lib/collections.ts";
import { genreOf, toneOf } from "../reading/genre.ts";
import { readingOf } from "../reading/reading.ts";
import { stemmedConcepts } from "./concepts.ts";
import { echoes, introductions, lexicalFeatures } from "./lexical.ts";
import { describeSentences } from "./sentences.ts";
import { rulesOf, type SourceDocument } from "./source.ts";
import { findTitles } from "./titles.ts";

export type TextAnalysis = ReturnType<typeof analyzeText>;

/** A coverage feature's values, which serve several roles and selections, and what else they were measured under. */
export type Measured = Map<string, { under: string; values: readonly number[] | undefined }>;

/** The part that follows from the words alone, and so serves every query, encoder and shortlist. */
export function analyzeText(documents: SourceDocument[]) {
  const sentences = describeSentences(documents);
  const concepts = lazy(() => stemmedConcepts(sentences, documents));
  const titles = lazy(() => findTitles(documents, sentences, concepts()));
  const rules = documents.map(rulesOf);
  const rulesAt = (index: number) => rules[sentences[index].documentIndex];
  const genre = lazy(() => genreOf(sentences, rulesAt));
  return {
    sentences,
    /** For each document. */
    languages: documents.map(({ language }) => language),
    givenTitles: documents.map(({ title }) => title),
    rulesAt,
    concepts,
    titles,
    lexical: lazy(() => lexicalFeatures(concepts(), sentences, titles())),
    echo: lazy(() => echoes(concepts(), sentences)),
    introduces: lazy(() => introductions(concepts(), sentences)),
    reading: readingOf(sentences, concepts, rulesAt),
    genre,
    /** Undefined unless the text is reviews. */
    tones: lazy(() =>
      genre() === "reviews" ? sentences.map(({ words }, index) => toneOf(words, rulesAt(index))) : undefined,
    ),
    measuredInText: new Map() as Measured,
  };
}
