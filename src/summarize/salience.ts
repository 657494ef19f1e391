import type { Cluster } from "./cluster.ts";
import { dot, highestOf, mean, share, zScores } from "./math.ts";
import { openings } from "./openings.ts";
import type { Parameters } from "./parameters.ts";
import type { Relevance } from "./relevance.ts";
import type { Term } from "./scores.ts";
import { directionOf } from "./semantic.ts";
import type { Sentence } from "./sentences.ts";

const LONGEST_COUNTED = 100;
/** What is left of topic and position under a query. */
const UNDER_QUERY = 0.15;
/** Text whose surroundings have less than this share of the best relevance is about something else. */
const ON_TOPIC = 0.65;

/** The parts of each sentence's salience: how likely a summary is to draw on it, on a log scale. */
export function salienceTerms(cluster: Cluster, parameters: Parameters, useVectors: boolean): Term[] {
  const general = [
    ...centreTerms(cluster, parameters, useVectors),
    ...titleTerms(cluster, useVectors),
    ...backingTerms(cluster, parameters, useVectors),
    ...positionTerms(cluster, parameters),
    { feature: "aside", weight: -3, values: each(cluster, ({ isAside }) => isAside) } satisfies Term,
  ];
  const steering = cluster.steering();
  if (!steering) return [...general, ...formTerms(cluster)];
  const muted = general.map((term) => ({ ...term, weight: UNDER_QUERY * term.weight }));
  return [...relevanceTerms(steering), ...muted, ...formTerms(cluster)];
}

function centreTerms(cluster: Cluster, { beta, gamma }: Parameters, useVectors: boolean): Term[] {
  const lexical: Term = { feature: "lexical", weight: 0.25 * gamma, values: zScores(cluster.lexical().lexical) };
  if (!useVectors) return [lexical];
  return [{ feature: "semantic", weight: 0.3 * (1 - beta), values: zOfEncoded(cluster, cluster.semantic()) }, lexical];
}

function titleTerms(cluster: Cluster, useVectors: boolean): Term[] {
  const titles = cluster.titles();
  // Among many documents, what they share tells more than what each one's title says.
  const weight = 0.5 / Math.sqrt(titles.length);
  const byWords: Term = { feature: "title", weight, values: zScores(cluster.lexical().title, 0.1) };
  const titleVectors = titles.flatMap((title) => title?.vector ?? []);
  if (!useVectors || titleVectors.length === 0) return [byWords];
  const direction = directionOf(titleVectors);
  const values = zOfEncoded(
    cluster,
    cluster.vectors().map((vector) => dot(vector, direction)),
  );
  return [byWords, { feature: "titleMeaning", weight: 0.35, values }];
}

function backingTerms(cluster: Cluster, { beta, gamma }: Parameters, useVectors: boolean): Term[] {
  // A lone document has no other to back it, but it can repeat itself.
  if (cluster.titles().length === 1) return [{ feature: "echo", weight: 1 - beta, values: zScores(cluster.echo()) }];
  const agreement = useVectors && !cluster.shortlist ? cluster.agreementInMeaning() : cluster.lexical().agreement();
  const usual = mean(agreement);
  return [
    { feature: "support", weight: 0.25 * gamma, values: zScores(cluster.lexical().support) },
    { feature: "agreement", weight: 7 * gamma, values: each(cluster, (one) => agreement[one.documentIndex] - usual) },
  ];
}

function positionTerms(cluster: Cluster, { beta }: Parameters): Term[] {
  const root = Math.cbrt(beta);
  return [
    { feature: "opening", weight: 1.8 * beta, values: openings(cluster.sentences) },
    { feature: "place", weight: -0.35 * root, values: each(cluster, ({ place }) => Math.log1p(place / 3)) },
    // A first sentence introduces all its words, and would otherwise take everything.
    { feature: "introduces", weight: 0.23 * root, values: zScores(cluster.introduces()).map((z) => Math.min(z, 2)) },
  ];
}

function formTerms(cluster: Cluster): Term[] {
  return [
    { feature: "words", weight: -0.006, values: each(cluster, ({ words }) => Math.min(words.length, LONGEST_COUNTED)) },
    { feature: "colon", weight: -0.3, values: each(cluster, ({ text }) => text.includes(": ")) },
    { feature: "fragment", weight: -0.8, values: each(cluster, ({ isFragment }) => isFragment) },
  ];
}

function relevanceTerms({ own, context }: Relevance): Term[] {
  const againstBest = (values: number[]) => {
    const best = highestOf(values);
    return values.map((value) => share(value, best));
  };
  const [relevance, around] = [own, context].map(againstBest);
  // One of the very best matches is on topic, wherever it stands.
  const offTopic = around.map((value, at) => Math.max(0, 1 - Math.max(value, relevance[at] ** 3) / ON_TOPIC));
  return [
    { feature: "query", weight: 6, values: relevance },
    { feature: "queryContext", weight: 2, values: around },
    { feature: "offTopic", weight: -35, values: offTopic },
  ];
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
