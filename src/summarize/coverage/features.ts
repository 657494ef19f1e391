// What the coverage methods measure in a sentence. The weights are in config.ts.
import type { Cluster } from "../cluster.ts";
import { dot, highestOf, mean, share, zScores } from "../math.ts";
import type { Parameters } from "../parameters.ts";
import type { Relevance } from "../relevance.ts";
import type { Term } from "../scores.ts";
import { directionOf } from "../semantic.ts";
import type { Sentence } from "../sentences.ts";
import { openings } from "./openings.ts";

interface Feature {
  needs?: "vectors";
  /** What its weight is multiplied by. This is how a corpus's β and γ steer the method. */
  scale?(parameters: Parameters, documents: number): number;
  /** One for each sentence, or undefined where the cluster gives it nothing to measure. */
  values(cluster: Cluster, useVectors: boolean): readonly number[] | undefined;
}

const LONGEST_COUNTED = 100;
/** Text whose surroundings have less than this share of the best relevance is about something else. */
const ON_TOPIC = 0.65;

const FEATURES = {
  query: { values: (cluster) => ofRelevance(cluster, ({ own }) => againstBest(own)) },
  queryContext: { values: (cluster) => ofRelevance(cluster, ({ context }) => againstBest(context)) },
  offTopic: { values: (cluster) => ofRelevance(cluster, distancesFromQuery) },
  semantic: {
    needs: "vectors",
    scale: ({ beta }) => 1 - beta,
    values: (cluster) => zOfEncoded(cluster, cluster.semantic()),
  },
  lexical: { scale: ({ gamma }) => gamma, values: (cluster) => zScores(cluster.lexical().lexical) },
  title: {
    // Among many documents, what they share tells more than what each one's title says.
    scale: (_, documents) => 1 / Math.sqrt(documents),
    values: (cluster) => zScores(cluster.lexical().title, 0.1),
  },
  titleMeaning: { needs: "vectors", values: closenessToTitles },
  // A lone document has no other to back it, but it can repeat itself.
  echo: { scale: ({ beta }) => 1 - beta, values: (cluster) => (isLone(cluster) ? zScores(cluster.echo()) : undefined) },
  support: {
    scale: ({ gamma }) => gamma,
    values: (cluster) => (isLone(cluster) ? undefined : zScores(cluster.lexical().support)),
  },
  agreement: { scale: ({ gamma }) => gamma, values: agreementOfDocuments },
  opening: { scale: ({ beta }) => beta, values: ({ sentences }) => openings(sentences) },
  place: {
    scale: ({ beta }) => Math.cbrt(beta),
    values: (cluster) => each(cluster, ({ place }) => Math.log1p(place / 3)),
  },
  introduces: {
    scale: ({ beta }) => Math.cbrt(beta),
    // A first sentence introduces all its words, and would otherwise take everything.
    values: (cluster) => zScores(cluster.introduces()).map((z) => Math.min(z, 2)),
  },
  aside: { values: (cluster) => each(cluster, ({ isAside }) => isAside) },
  words: { values: (cluster) => each(cluster, ({ words }) => Math.min(words.length, LONGEST_COUNTED)) },
  colon: { values: (cluster) => each(cluster, ({ text }) => text.includes(": ")) },
  fragment: { values: (cluster) => each(cluster, ({ isFragment }) => isFragment) },
} satisfies Record<string, Feature>;

export type SalienceFeature = keyof typeof FEATURES;

/** The parts of each sentence's salience: how likely a summary is to draw on it, on a log scale. */
export function salienceTerms(
  cluster: Cluster,
  weights: Partial<Record<SalienceFeature, number>>,
  parameters: Parameters,
  useVectors: boolean,
): Term[] {
  return (Object.entries(weights) as [SalienceFeature, number][]).flatMap(([feature, weight]) => {
    const { needs, scale, values: measure }: Feature = FEATURES[feature];
    const values = needs && !useVectors ? undefined : measure(cluster, useVectors);
    return values ? { feature, weight: weight * (scale?.(parameters, cluster.titles().length) ?? 1), values } : [];
  });
}

function isLone(cluster: Cluster): boolean {
  return cluster.titles().length === 1;
}

function closenessToTitles(cluster: Cluster): number[] | undefined {
  const titleVectors = cluster.titles().flatMap((title) => title?.vector ?? []);
  if (titleVectors.length === 0) return undefined;
  const direction = directionOf(titleVectors);
  return zOfEncoded(
    cluster,
    cluster.vectors().map((vector) => dot(vector, direction)),
  );
}

function agreementOfDocuments(cluster: Cluster, useVectors: boolean): number[] | undefined {
  if (isLone(cluster)) return undefined;
  const agreement = useVectors && !cluster.shortlist ? cluster.agreementInMeaning() : cluster.lexical().agreement();
  const usual = mean(agreement);
  return each(cluster, ({ documentIndex }) => agreement[documentIndex] - usual);
}

function ofRelevance(cluster: Cluster, valuesOf: (relevance: Relevance) => number[]): number[] | undefined {
  const relevance = cluster.steering();
  return relevance && valuesOf(relevance);
}

function againstBest(values: number[]): number[] {
  const best = highestOf(values);
  return values.map((value) => share(value, best));
}

/** One of the very best matches is on topic, wherever it stands. */
function distancesFromQuery({ own, context }: Relevance): number[] {
  const relevance = againstBest(own);
  return againstBest(context).map((around, at) => Math.max(0, 1 - Math.max(around, relevance[at] ** 3) / ON_TOPIC));
}

/** A sentence that was not encoded counts as average. */
function zOfEncoded({ shortlist }: Cluster, values: number[]): number[] {
  if (!shortlist) return zScores(values);
  const scores = values.map(() => 0);
  for (const [at, z] of zScores(shortlist.map((index) => values[index])).entries()) scores[shortlist[at]] = z;
  return scores;
}

function each({ sentences }: Cluster, valueFor: (sentence: Sentence) => number | boolean): number[] {
  return sentences.map((sentence) => Number(valueFor(sentence)));
}
