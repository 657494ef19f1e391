import type * as inner from "../engine/index.ts";
import type { KeyPhrase as InnerPhrase } from "../explain/evidence.ts";
import { plainSentence } from "./plain-documents.ts";
import type { SummaryDetails } from "./types/requests.ts";
import type { KeyPhrase, PlacedSentence, Reason } from "./types/summaries.ts";

export async function plainReason(
  { summary, explanation }: inner.ScoredSentence,
  details: SummaryDetails,
): Promise<Reason> {
  const { code, rival, margin = null } = explanation;
  const { keyPhrases, causes, backing } = await summary.evidenceFor(explanation);
  return {
    code,
    text: await summary.reasonText(explanation, details.language),
    rival: rival === undefined ? null : placed(summary, rival, details),
    margin,
    keyPhrases: keyPhrases.map(plainPhraseIn(summary, details)),
    causes: causes.map((cause) => ({ ...cause, decisive: cause.decisive ?? null })),
    backing:
      backing?.map(({ index, similarity }) => ({ sentence: placed(summary, index, details), similarity })) ?? null,
  };
}

export function plainPhraseIn(summary: inner.Summary, details: SummaryDetails): (phrase: InnerPhrase) => KeyPhrase {
  return ({ text, weight, index }) => ({ text, weight, sentence: placed(summary, index, details) });
}

/** By its index in the cluster. */
export function placed(summary: inner.Summary, index: number, { offsets }: SummaryDetails): PlacedSentence {
  const { sentence, documentIndex } = summary.locate({ index });
  return { documentIndex, ...plainSentence(sentence, offsets) };
}
