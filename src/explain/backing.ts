import type { Cluster } from "../summarize/cluster.ts";
import { dot } from "../summarize/math.ts";
import type { Parameters } from "../summarize/parameters.ts";
import { indicesByDocument } from "../summarize/sentences.ts";

/** Another document's sentence that is most like a pick. */
export interface Backing {
  /** Its index in the cluster. */
  index: number;
  similarity: number;
}

/** Below these, two sentences mostly share no more than a topic. */
const LEAST = { inMeaning: 0.75, inWords: 0.4 };

/** Gives the other documents' sentences that say much the same as one: by meaning where there are vectors. */
export function backingIn(
  cluster: Cluster,
  { contrast = 1 }: Parameters,
  useVectors: boolean,
): (pick: number) => Backing[] {
  const { sentences } = cluster;
  // A shortlist has vectors for too few of the sentences.
  const vectors = useVectors && !cluster.shortlist ? cluster.vectors() : undefined;
  const similarityOf = vectors ? (a: number, b: number) => dot(vectors[a], vectors[b]) : cluster.lexical().cosine;
  const least = vectors ? 1 - (1 - LEAST.inMeaning) / contrast : LEAST.inWords;
  const documents = [...indicesByDocument(sentences)];
  return (pick) =>
    documents.flatMap(([documentIndex, indices]) => {
      if (documentIndex === sentences[pick].documentIndex) return [];
      const nearest = indices
        .map((index) => ({ index, similarity: Math.min(1, similarityOf(pick, index)) }))
        .reduce((a, b) => (b.similarity > a.similarity ? b : a));
      return nearest.similarity >= least ? nearest : [];
    });
}
