// Every fitted number of the coverage methods. docs/methods.md has the formulas that they enter.
import type { Cluster } from "../cluster.ts";
import type { Flaw } from "../flaws.ts";
import type { SalienceFeature } from "./features.ts";

export interface CoverageConfig {
  /** Each feature's weight. One that is left out is not measured. */
  salience: Partial<Record<SalienceFeature, number>>;
  concepts: {
    /** A word's weight, against 1 for a pair. */
    unigram: number;
    /** How sharply, and how soon, a concept's salience makes it certain to be in a summary. */
    sharpness: number;
    saturation: number;
    /** The power of the number of documents that hold it, for γ = 1. */
    documents: number;
    /** The factors for being in every title, and for holding "I" or "you". */
    titles: number;
    personal: number;
    /** What is added for a concept of the query. */
    query: number;
  };
  value: {
    /** The powers of a sentence's share of salience, and of exp(z(focus)). */
    salience: number;
    focus: number;
    /** The power of its length that it pays, under a count and under a cap. */
    lengthInCount: number;
    lengthInCap: number;
    /** The end of a cap stays unused unless a pick has this share of the value of the best sentence too long for it. */
    filler: number;
  };
  novelty: {
    /** How far λ lowers the similarity at which two sentences are the same. */
    tolerance: number;
    /** Two ways of saying one thing are less alike by tf-idf than by meaning. */
    inWords: number;
    steepness: number;
  };
  /** The share of its value that a sentence keeps, with each flaw. */
  flaws: Record<Flaw, number>;
}

export const GENERAL: CoverageConfig = {
  salience: {
    semantic: 0.3,
    lexical: 0.25,
    title: 0.5,
    titleMeaning: 0.35,
    echo: 1,
    support: 0.25,
    agreement: 7,
    opening: 1.8,
    place: -0.35,
    introduces: 0.23,
    aside: -3,
    words: -0.006,
    colon: -0.3,
    fragment: -0.8,
  },
  concepts: { unigram: 0.35, sharpness: 1.2, saturation: 3, documents: 3.3, titles: 12, personal: 0.2, query: 0 },
  value: { salience: 0.11, focus: 0.08, lengthInCount: 0.9, lengthInCap: 1, filler: 0.6 },
  novelty: { tolerance: 0.35, inWords: 0.6, steepness: 4 },
  flaws: { PRONOUN: 0.7, DANGLING: 0.85, HALF_QUOTATION: 0.7, CAPTION: 0.7, QUESTION: 0.8 },
};

/** Little is left of topic and position, and an answer is worth having at any length. */
export const QUERY: CoverageConfig = {
  ...GENERAL,
  salience: {
    query: 6,
    queryContext: 2,
    offTopic: -35,
    semantic: 0.045,
    lexical: 0.0375,
    title: 0.075,
    titleMeaning: 0.0525,
    echo: 0.15,
    support: 0.0375,
    agreement: 1.05,
    opening: 0.27,
    place: -0.0525,
    introduces: 0.0345,
    aside: -0.45,
    words: -0.006,
    colon: -0.3,
    fragment: -0.8,
  },
  concepts: { ...GENERAL.concepts, documents: 0, titles: 1, personal: 1, query: 8 },
  value: { salience: 0.15, focus: 0, lengthInCount: 0.3, lengthInCap: 0.7, filler: 0.2 },
};

export function profileFor(cluster: Cluster): CoverageConfig {
  return cluster.steering() ? QUERY : GENERAL;
}
