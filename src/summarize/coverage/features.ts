// What the coverage methods measure in a sentence. The weights are in config.ts.
import { getOrCreate, groupBy, memoize } from "../../lib/collections.ts";
import { clamp, dot, highestOf, mean, share, sum, zScores } from "../../lib/math.ts";
import type { Cluster } from "../analysis/analysis.ts";
import type { Relevance } from "../analysis/relevance.ts";
import { directionOf } from "../analysis/semantic.ts";
import { indicesByDocument, type Sentence } from "../analysis/sentences.ts";
import type { Parameters } from "../parameters.ts";
import { hasDateline } from "../reading/compression.ts";
import { sectionsOfReport } from "../reading/genre.ts";
import type { Term } from "../scores.ts";

interface Feature {
  needs?: "vectors";
  /** What its weight is multiplied by. This is how a corpus's β and γ steer the method. */
  scale?(parameters: Parameters, documents: number): number;
  /** One for each sentence, or undefined where the cluster gives it nothing to measure. */
  values(cluster: Cluster, useVectors: boolean): readonly number[] | undefined;
}

/** Text whose surroundings have less than this share of the best relevance is about something else. */
const ON_TOPIC = 0.65;

const DEPTH_OF_SECTION = { key: 1, other: 5 };
/** In words. */
const LENGTH = { scrap: 14, short: 20, usual: 25, long: 45 };
const LEAD = { sentences: 3, most: 24 };
/** That of two sentences on one story. */
const USUAL_COSINE = 0.6;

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
  introduces: {
    scale: ({ beta }) => Math.cbrt(beta),
    // A first sentence introduces all its words, and would otherwise take everything.
    values: (cluster) => zScores(cluster.introduces()).map((z) => Math.min(z, 2)),
  },
  focus: { values: (cluster) => zScores(cluster.lexical().focus) },
  gist: { needs: "vectors", values: closenessToLeads },
  corroboration: { needs: "vectors", values: corroborations },
  reporting: { values: reportingOfDocuments },
  dateline: { values: (cluster) => each(cluster, ({ text, depth }) => hasDateline(text, depth)) },
  depth: { scale: ({ beta }) => Math.cbrt(beta), values: depths },
  loneDepth: {
    scale: ({ beta }) => Math.cbrt(beta),
    values: (cluster) => (isLone(cluster) ? depths(cluster).map((depth) => depth - 1) : undefined),
  },
  last: {
    values: ({ sentences }) =>
      sentences.map(({ documentIndex }, index) => Number(sentences[index + 1]?.documentIndex !== documentIndex)),
  },
  first: { scale: ({ beta }) => Math.cbrt(beta), values: (cluster) => each(cluster, ({ depth }) => depth === 0) },
  short: { values: shortfalls },
  long: { values: (cluster) => each(cluster, ({ words }) => Math.max(0, words.length / LENGTH.long - 1)) },
  length: { values: (cluster) => each(cluster, ({ words }) => Math.log((words.length + 2) / LENGTH.usual)) },
  opensQuoted: { values: (cluster) => each(cluster, ({ text }) => /^["“'‘]|: ["“'‘]/.test(text)) },
  figures: { values: (cluster) => each(cluster, ({ text }) => /\d/.test(text)) },
  listing: { values: (cluster) => each(cluster, ({ text }) => /[:;] /.test(text)) },
  // Only a first sentence can have a dateline to look past, and reading the others would cost time.
  indefinite: {
    values: ({ sentences, rulesAt, reading }) =>
      sentences.map(({ words, depth }, index) =>
        Number(rulesAt(index).indefinites.has(depth === 0 ? reading.tokensAt(index)[0]?.word : words[0])),
      ),
  },
  afterBreak: {
    values: ({ sentences }) =>
      sentences.map(({ depth }, index) =>
        Number(depth > 0 && sentences[index - 1].isFragment && !sentences[index - 1].isHeading),
      ),
  },
  time: { values: (cluster) => matching(cluster, "times") },
  aim: { values: (cluster) => matching(cluster, "aims") },
  finding: { values: (cluster) => matching(cluster, "findings") },
  personal: { values: (cluster) => holding(cluster, "personal") },
  judgement: { values: (cluster) => cluster.tones()?.map(Math.abs) },
  item: { values: (cluster) => each(cluster, ({ isItem }) => isItem) },
  aside: { values: (cluster) => each(cluster, ({ isAside }) => isAside) },
  fragment: { values: (cluster) => each(cluster, ({ isFragment }) => isFragment) },
} satisfies Record<string, Feature>;

export type CoverageFeature = keyof typeof FEATURES;

/** A feature that is left out is not measured. */
export type Weights = Partial<Record<CoverageFeature, number>>;

/** The parts of a weighted sum of features, for each sentence. */
export function featureTerms(cluster: Cluster, weights: Weights, parameters: Parameters, useVectors: boolean): Term[] {
  return (Object.entries(weights) as [CoverageFeature, number][]).flatMap(([feature, weight]) => {
    const { needs, scale, values: measure }: Feature = FEATURES[feature];
    const values =
      needs && !useVectors
        ? undefined
        : getOrCreate(cluster.measured, `${feature} ${useVectors}`, () => measure(cluster, useVectors));
    return values ? { feature, weight: weight * (scale?.(parameters, cluster.titles().length) ?? 1), values } : [];
  });
}

function matching({ sentences, rulesAt }: Cluster, cue: "times" | "aims" | "findings"): number[] {
  return sentences.map(({ spelling }, index) => Number(rulesAt(index)[cue].test(spelling)));
}

function holding({ sentences, rulesAt }: Cluster, list: "personal" | "speechVerbs"): number[] {
  return sentences.map(({ words }, index) => Number(words.some((word) => rulesAt(index)[list].has(word))));
}

/** The first few sentences of the first few documents, where a story is told in short. */
function leadsOf({ sentences, eligible }: Cluster): number[] {
  return eligible
    .filter((index) => !sentences[index].isFragment && sentences[index].depth < LEAD.sentences)
    .slice(0, LEAD.most);
}

function closenessToLeads(cluster: Cluster): number[] | undefined {
  const leads = leadsOf(cluster).map((index) => cluster.vectors()[index]);
  if (leads.length === 0) return undefined;
  const direction = directionOf(leads);
  return cluster.vectors().map((vector) => dot(vector, direction) - USUAL_COSINE);
}

/** Each sentence's highest cosine with the lead of another document. A copy is no second source. */
function corroborations(cluster: Cluster): number[] | undefined {
  if (isLone(cluster)) return undefined;
  const [leads, vectors, { sentences }] = [leadsOf(cluster), cluster.vectors(), cluster];
  return sentences.map(({ documentIndex, wording }, index) => {
    const others = leads.filter(
      (lead) => sentences[lead].documentIndex !== documentIndex && sentences[lead].wording !== wording,
    );
    return others.length > 0 ? highestOf(others.map((lead) => dot(vectors[index], vectors[lead]))) - USUAL_COSINE : 0;
  });
}

/** How much more of its document than of the others cites a source, as a news report does and a comment does not. */
function reportingOfDocuments(cluster: Cluster): number[] | undefined {
  if (isLone(cluster)) return undefined;
  const cites = holding(cluster, "speechVerbs");
  const documents = [...indicesByDocument(cluster.sentences).values()];
  const usual = mean(cites);
  return documents.flatMap((indices) => {
    const excess = sum(indices.map((index) => cites[index] - usual)) / (indices.length + LEAD.sentences);
    return indices.map(() => excess);
  });
}

/** How far down a sentence is, on a log scale. A section starts afresh, and one such as "Conclusions" near the top. */
function depths({ sentences, rulesAt }: Cluster): number[] {
  const startOf = memoize((heading: number) =>
    rulesAt(heading).keyHeading.test(sentences[heading].spelling) ? DEPTH_OF_SECTION.key : DEPTH_OF_SECTION.other,
  );
  return sentences.map(({ depth, place, heading }) =>
    Math.log1p(heading === undefined ? depth : Math.min(depth, startOf(heading) + place)),
  );
}

/** In a text of short sentences, only the shortest count as short. */
function shortfalls(cluster: Cluster): number[] {
  const whole = cluster.sentences.filter(({ isFragment }) => !isFragment);
  const enough = clamp(mean(whole.map(({ words }) => words.length)), LENGTH.scrap, LENGTH.short);
  return each(cluster, ({ words }) => Math.max(0, 1 - words.length / enough));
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

/** How many sentences an opening lasts, at most. */
const OPENING = 13;

/** 1 for a document's first sentence, falling to 0. In a report each section opens anew, and falls over its own length. */
function openings(sentences: Sentence[]): number[] {
  return [...groupBy(sentences, ({ documentIndex }) => documentIndex).values()].flatMap((document) => {
    const sections = sectionsOfReport(document);
    if (!sections) return document.map(({ depth }) => fall(depth, OPENING));
    return document.map(({ place, heading }) => fall(place, Math.min(OPENING, sections.get(heading)?.length ?? 1)));
  });
}

function fall(place: number, length: number): number {
  return Math.max(0, 1 - place / length);
}
