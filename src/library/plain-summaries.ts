import type * as inner from "../engine/index.ts";
import type { Estimate } from "../engine/parameters.ts";
import { rationaleFor } from "../engine/rationale.ts";
import { isPick, standingOf } from "../explain/decisions.ts";
import { citationOf, plainDocument } from "./plain-documents.ts";
import { placed, plainPhraseIn, plainReason } from "./plain-reasons.ts";
import { plainReview } from "./plain-review.ts";
import type { Method, SummaryDetails } from "./types/requests.ts";
import type { Features, Parameters, Rationale, ScoredSentence, Summary } from "./types/summaries.ts";

/** The engine's summary computes its details on demand, and holds the services to do so. This one is only data. */
export async function plainSummary<Details extends SummaryDetails>(
  summary: inner.Summary,
  details: Details,
): Promise<Summary<Details>> {
  const scored = (sentences: inner.ScoredSentence[]) =>
    Promise.all(sentences.map((sentence) => plainScored(sentence, details)));
  const plain: Summary = {
    text: summary.text,
    method: summary.method,
    encoder: summary.encoder?.name ?? null,
    sentences: await scored(summary.sentences),
    parameters: summary.parameters ? plainParameters(summary.parameters) : null,
    notes: summary.notes,
    usage: summary.usage,
  };
  const { candidates, rationale, review, rankedSets, documents } = details;
  if (candidates) plain.candidates = await scored(await summary.candidates());
  if (rationale || review) {
    plain.rationale = await explain(summary, typeof rationale === "object" ? rationale.baseline : undefined, details);
  }
  if (rankedSets) {
    plain.rankedSets =
      summary.parts.rankedSets?.map(({ members, score, contributions }) => ({
        sentences: members.map((index) => placed(summary, index, details)),
        score,
        contributions,
      })) ?? null;
  }
  if (documents) plain.documents = summary.parts.subject.documents.map(plainDocument);
  return plain as Summary<Details>;
}

export function plainParameters({ beta, gamma, lambda, source, clusters, statistics }: Estimate): Parameters {
  return { beta, gamma, lambda, source, clusters, statistics: { ...statistics } };
}

async function plainScored(scored: inner.ScoredSentence, details: SummaryDetails): Promise<ScoredSentence> {
  const { summary, explanation } = scored;
  const { index, score } = explanation;
  return {
    ...placed(summary, index, details),
    document: citationOf(scored.sentence.document),
    summaryText: explanation.text,
    picked: isPick(explanation),
    score: score?.score ?? null,
    contributions: score?.contributions ?? [],
    standing: standingOf(explanation),
    ...(details.reasons && { reason: await plainReason(scored, details) }),
    ...(details.features && { features: await featuresOf(summary, index) }),
  };
}

async function featuresOf(summary: inner.Summary, index: number): Promise<Features> {
  const [words, vectors] = await Promise.all([summary.wordFeatures(), summary.vectorFeatures()]);
  return {
    semantic: vectors.semantic[index],
    centrality: vectors.centrality[index],
    position: words.position[index],
    lexical: words.lexical[index],
    support: words.support[index],
    title: words.title[index],
    query: words.query?.[index] ?? null,
  };
}

async function explain(
  summary: inner.Summary,
  method: Method | undefined,
  { language, offsets, review }: SummaryDetails,
): Promise<Rationale> {
  const rationale = await rationaleFor(summary, method, language);
  const phrase = plainPhraseIn(summary, { offsets });
  return {
    text: await rationale.text(),
    coverage: rationale.coverage,
    baselineCoverage: rationale.baselineCoverage,
    onlyInSummary: rationale.onlyInSummary.map(phrase),
    onlyInBaseline: rationale.onlyInBaseline.map(phrase),
    baseline: await plainSummary(rationale.baseline, { language, offsets }),
    ...(review && (await plainReview(rationale, { offsets }))),
  };
}
