import type { Resolvers } from "../generated/resolvers.ts";

export const reasons: Resolvers = {
  Reason: {
    code: ({ judgement }) => judgement.code,
    text: ({ summary, judgement }, { language }) => summary.reasonText(judgement, language ?? undefined),
    rival: ({ summary, judgement: { rival } }) => (rival === undefined ? null : summary.sentenceAt(rival)),
    rivalDocumentIndex: ({ summary, judgement: { rival } }) =>
      rival === undefined ? null : summary.locate({ index: rival }).documentIndex,
    margin: ({ judgement }) => judgement.margin,
    keyPhrases: async ({ summary, judgement }) => (await summary.evidenceFor(judgement)).keyPhrases.map(summary.locate),
    causes: async ({ summary, judgement }) => (await summary.evidenceFor(judgement)).causes,
    backing: async ({ summary, judgement }) => (await summary.evidenceFor(judgement)).backing?.map(summary.locate),
  },
  Rationale: {
    text: (rationale) => rationale.text(),
    onlyInSummary: ({ summary, onlyInSummary }) => onlyInSummary.map(summary.locate),
    onlyInBaseline: ({ summary, onlyInBaseline }) => onlyInBaseline.map(summary.locate),
    review: (rationale, _, { engine }) => engine.review(rationale),
  },
};
