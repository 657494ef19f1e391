import { lazy } from "../../lib/collections.ts";
import { dot } from "../../lib/math.ts";
import { rulesFor } from "../../text/languages/index.ts";
import { genreOf, toneOf } from "../reading/genre.ts";
import { readingOf } from "../reading/reading.ts";
import { stemmedConcepts } from "./concepts.ts";
import { echoes, introductions, lexicalFeatures } from "./lexical.ts";
import { relevanceTo } from "./relevance.ts";
import { agreementOf, directionOf, semanticScores } from "./semantic.ts";
import { describeSentences, indicesByDocument } from "./sentences.ts";
import type { Source } from "./source.ts";
import { findTitles } from "./titles.ts";

export type Analysis = ReturnType<typeof analyze>;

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
  const rules = documents.map(({ language }) => rulesFor(language));
  const rulesAt = (index: number) => rules[sentences[index].documentIndex];
  const genre = lazy(() => genreOf(sentences, rulesAt));
  const centres = lazy(() => {
    const groups = indicesByDocument(sentences);
    return documents.map(
      (_, at) => groups.get(at) && directionOf((groups.get(at) ?? []).map((index) => requireVectors()[index])),
    );
  });
  return {
    sentences,
    /** The sentences that can be picked at all: those with a word, unless a shortlist leaves them out. */
    eligible: sentences.flatMap((sentence, index) => (sentence.words.length > 0 && isEncoded(index) ? [index] : [])),
    shortlist: source.shortlist,
    isEncoded,
    /** For each document. */
    languages: documents.map(({ language }) => language),
    rulesAt,
    concepts,
    titles,
    lexical: lazy(() => lexicalFeatures(concepts(), sentences, titles())),
    echo: lazy(() => echoes(concepts(), sentences)),
    introduces: lazy(() => introductions(concepts(), sentences)),
    reading: readingOf(sentences, concepts, rulesAt),
    /** Undefined unless the text is reviews. */
    tones: lazy(() =>
      genre() === "reviews" ? sentences.map(({ words }, index) => toneOf(words, rulesAt(index))) : undefined,
    ),
    genre,
    /** The coverage methods' features, which serve several roles and selections. */
    measured: new Map<string, readonly number[] | undefined>(),
    relevance,
    /** The relevance, unless no sentence has any: such a query cannot steer. */
    queryRelevance: lazy(() => (relevance()?.own.some((value) => value > 0) ? relevance() : undefined)),
    vectors: requireVectors,
    semantic: lazy(() => semanticScores(requireVectors())),
    /** For each document. */
    agreementInMeaning: lazy(() => agreementOf(centres())),
    /** The cosine of two documents' centres. */
    kinshipInMeaning: (a: number, b: number) => dot(centres()[a] ?? [], centres()[b] ?? []),
  };
}
