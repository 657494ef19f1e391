import { unique } from "../collections.ts";
import type * as inner from "../engine/index.ts";
import type { Estimate } from "../engine/parameters.ts";
import { rationaleFor } from "../engine/rationale.ts";
import { citationOf, plainDocument, plainSentence } from "./plain-documents.ts";
import type { Method, SummaryDetails } from "./types/requests.ts";
import type { Features, Parameters, PlacedSentence, Rationale, ScoredSentence, Summary } from "./types/summaries.ts";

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
  const { candidates, rationale, rankedSets, documents } = details;
  if (candidates) plain.candidates = await scored(await summary.candidates());
  if (rationale) plain.rationale = await explain(summary, rationale === true ? undefined : rationale.baseline, details);
  if (rankedSets) {
    plain.rankedSets =
      summary.parts.rankedSets?.map(({ members, score, contributions }) => ({
        sentences: members.map((index) => placed(summary, index, details)),
        score,
        contributions,
      })) ?? null;
  }
  if (documents)
    plain.documents = unique(summary.parts.subject.sentences.map(({ document }) => document)).map(plainDocument);
  return plain as Summary<Details>;
}

export function plainParameters({ beta, gamma, lambda, source, clusters, statistics }: Estimate): Parameters {
  return { beta, gamma, lambda, source, clusters, statistics: { ...statistics } };
}

async function plainScored(scored: inner.ScoredSentence, details: SummaryDetails): Promise<ScoredSentence> {
  const { summary, judgement } = scored;
  const { index, code, score, standing, rival } = judgement;
  return {
    ...placed(summary, index, details),
    document: citationOf(scored.sentence.document),
    picked: code === "PICKED",
    score: score?.score ?? null,
    contributions: score?.contributions ?? [],
    standing: standing ? { appeal: 1, flaws: [], ...standing } : null,
    reason: {
      code,
      text: summary.reasonText(judgement, details.language),
      rival: rival === undefined ? null : placed(summary, rival, details),
    },
    ...(details.features && { features: await featuresOf(summary, index) }),
  };
}

function placed(summary: inner.Summary, index: number, { offsets }: SummaryDetails): PlacedSentence {
  return {
    documentIndex: summary.parts.subject.documentIndices[index],
    ...plainSentence(summary.sentenceAt(index), offsets),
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
  { language, offsets }: SummaryDetails,
): Promise<Rationale> {
  const { text, coverage, baselineCoverage, baseline } = await rationaleFor(summary, method, language);
  return { text, coverage, baselineCoverage, baseline: await plainSummary(baseline, { language, offsets }) };
}
