import { getOrCreate, lazy } from "../collections.ts";
import { rulesFor } from "../text/languages/index.ts";
import { endsInStop } from "../text/punctuation.ts";
import { countWords, scoringWords } from "../text/words.ts";
import { findConcepts } from "./concepts.ts";
import { lexicalFeatures } from "./lexical.ts";
import type { Vector } from "./math.ts";
import { semanticScores } from "./semantic.ts";

/** The documents to summarize together, as plain data that can pass to another thread. Texts are normalized. */
export interface Source {
  documents: SourceDocument[];
  /** One for each sentence, document after document, at unit length. */
  vectors?: Vector[];
}

export interface SourceDocument {
  title: string;
  language: string;
  sentences: string[];
}

export interface Sentence {
  text: string;
  documentIndex: number;
  /** For scoring. */
  words: string[];
  /** Its words as a budget counts them. */
  length: number;
  /** The index of the first sentence with the same words. */
  wording: number;
  /** 1 at the cluster's start, falling towards 0. */
  position: number;
  /** How many sentences that are no fragment precede it in its own document. */
  place: number;
  /** Very short, unfinished, or a site's notice to its reader. */
  isFragment: boolean;
  /** Its first word leans on earlier text. */
  isDangling: boolean;
}

export type Cluster = ReturnType<typeof analyze>;

const LEAST_WORDS = 5;
const LONGEST_NOTICE = 30;

/** Sentences are numbered document after document. What a method may not need is computed on first use. */
export function analyze({ documents, vectors }: Source) {
  const sentences = describeSentences(documents);
  const words = sentences.map((sentence) => sentence.words);
  const concepts = lazy(() => findConcepts(words));
  const requireVectors = () => {
    if (!vectors) throw new Error("expected a cluster with vectors, but it was not encoded");
    return vectors;
  };
  return {
    sentences,
    /** The sentences that can be picked at all: those with a word. */
    eligible: sentences.flatMap((sentence, index) => (sentence.words.length > 0 ? [index] : [])),
    concepts,
    lexical: lazy(() =>
      lexicalFeatures(
        concepts(),
        sentences.map((sentence) => sentence.documentIndex),
        documents.flatMap(({ title }) => scoringWords(title)),
      ),
    ),
    vectors: requireVectors,
    semantic: lazy(() => semanticScores(requireVectors())),
  };
}

function describeSentences(documents: SourceDocument[]): Sentence[] {
  const count = documents.reduce((total, { sentences }) => total + sentences.length, 0);
  const wordings = new Map<string, number>();
  const described: Sentence[] = [];
  documents.forEach(({ language, sentences }, documentIndex) => {
    const { dangling, siteNotices } = rulesFor(language);
    let place = 0;
    for (const text of sentences) {
      const index = described.length;
      const words = scoringWords(text);
      const spelling = words.join(" ");
      const isNotice = words.length <= LONGEST_NOTICE && siteNotices.some((pattern) => pattern.test(spelling));
      const isFragment = words.length < LEAST_WORDS || !endsInStop(text) || isNotice;
      described.push({
        text,
        documentIndex,
        words,
        length: countWords(text),
        wording: getOrCreate(wordings, spelling, () => index),
        position: 1 - index / count,
        place,
        isFragment,
        isDangling: dangling.has(words[0]),
      });
      if (!isFragment) place++;
    }
  });
  return described;
}
