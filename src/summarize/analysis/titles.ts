import { unique } from "../../lib/collections.ts";
import type { Vector } from "../../lib/math.ts";
import { pairsAmong, type StemmedConcepts } from "./concepts.ts";
import type { Sentence } from "./sentences.ts";
import type { Source, SourceDocument } from "./source.ts";

export interface Title {
  /** Those that a sentence holds too, with repeats. */
  words: number[];
  /** Its distinct words and pairs. */
  concepts: number[];
  /** Its words that no sentence holds. */
  otherStems: string[];
  /** The index of the sentence that it is. Absent for a title that was given. */
  heading?: number;
}

/** A shorter heading at the top, such as "Introduction", names a section and not the document. */
const MIN_WORDS_IN_TITLE = 3;

/** Each document's title: the one given, or else a heading at its very top. */
export function findTitles(
  documents: SourceDocument[],
  sentences: Sentence[],
  concepts: StemmedConcepts,
): (Title | undefined)[] {
  const titleOf = (text: string, heading?: number): Title => {
    const found = concepts.lookUp(text);
    const words = found.flatMap(({ concept }) => concept ?? []);
    const otherStems = unique(found.flatMap(({ stem, concept }) => (concept === undefined ? stem : [])));
    return { words, concepts: unique([...words, ...pairsAmong(concepts, found)]), otherStems, heading };
  };
  let end = 0;
  return documents.map((document) => {
    const start = end;
    end += document.sentences.length;
    if (document.title) return titleOf(document.title);
    const isTitled = document.isHeading?.[0] && namesDocument(concepts, start, end);
    return isTitled ? titleOf(sentences[start].text, start) : undefined;
  });
}

export function vectorsOfTitles(titles: (Title | undefined)[], { vectors, titleVectors }: Source) {
  let given = 0;
  return titles.map((title): Vector | undefined => {
    return title && (title.heading === undefined ? titleVectors?.[given++] : vectors?.[title.heading]);
  });
}

/** A line such as "Skip to main content" can stand at the top too, but the text does not take up its words. */
function namesDocument({ words, isTopical }: StemmedConcepts, start: number, end: number): boolean {
  const used = new Set(words.slice(start + 1, end).flat());
  const topical = words[start].filter((word) => isTopical[word]);
  return (
    words[start].length >= MIN_WORDS_IN_TITLE && 2 * topical.filter((word) => used.has(word)).length > topical.length
  );
}
