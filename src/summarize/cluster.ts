import { lazy } from "../collections.ts";
import { echoes, introductions } from "./coverage/recurrence.ts";
import { findFlaws } from "./flaws.ts";
import { lexicalFeatures } from "./lexical.ts";
import { relevanceTo } from "./relevance.ts";
import { agreementOf, semanticScores } from "./semantic.ts";
import { describeSentences, indicesByDocument } from "./sentences.ts";
import type { Source } from "./source.ts";
import { stemmedConcepts } from "./stemmed-concepts.ts";
import { findTitles } from "./titles.ts";

export type Cluster = ReturnType<typeof analyze>;

/** What a method may not need is computed on first use. */
export function analyze(source: Source) {
  const { documents, vectors, query } = source;
  const listed = source.shortlist && new Set(source.shortlist);
  const isEncoded = (index: number) => listed?.has(index) ?? true;
  const sentences = describeSentences(documents);
  const concepts = lazy(() => stemmedConcepts(sentences, documents));
  const titles = lazy(() => findTitles(source, sentences, concepts()));
  const relevance = lazy(() => query && relevanceTo(query, sentences, concepts(), titles(), vectors));
  const requireVectors = () => {
    if (!vectors) throw new Error("expected a cluster with vectors, but it was not encoded");
    return vectors;
  };
  return {
    sentences,
    /** The sentences that can be picked at all: those with a word, unless a shortlist leaves them out. */
    eligible: sentences.flatMap((sentence, index) => (sentence.words.length > 0 && isEncoded(index) ? [index] : [])),
    shortlist: source.shortlist,
    isEncoded,
    languageOf: (index: number) => documents[sentences[index].documentIndex].language,
    concepts,
    titles,
    lexical: lazy(() => lexicalFeatures(concepts(), sentences, titles())),
    echo: lazy(() => echoes(concepts(), sentences)),
    introduces: lazy(() => introductions(concepts(), sentences)),
    flaws: lazy(() => findFlaws(sentences, documents)),
    relevance,
    /** The relevance, unless no sentence has any: such a query cannot steer. */
    steering: lazy(() => (relevance()?.own.some((value) => value > 0) ? relevance() : undefined)),
    vectors: requireVectors,
    semantic: lazy(() => semanticScores(requireVectors())),
    /** For each document. */
    agreementInMeaning: lazy(() => {
      const groups = indicesByDocument(sentences);
      return agreementOf(documents.map((_, at) => (groups.get(at) ?? []).map((index) => requireVectors()[index])));
    }),
  };
}
