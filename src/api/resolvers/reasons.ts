import type { Resolvers } from "../generated/resolvers.ts";

export const reasons: Resolvers = {
  Reason: {
    code: ({ explanation }) => explanation.code,
    text: ({ summary, explanation }, { language }) => summary.reasonText(explanation, language ?? undefined),
    rival: ({ summary, explanation: { rival } }) => (rival === undefined ? null : summary.sentenceAt(rival)),
    rivalDocumentIndex: ({ summary, explanation: { rival } }) =>
      rival === undefined ? null : summary.locate({ index: rival }).documentIndex,
    margin: ({ explanation }) => explanation.margin,
    keyPhrases: async ({ summary, explanation }) =>
      (await summary.evidenceFor(explanation)).keyPhrases.map(summary.locate),
    causes: async ({ summary, explanation }) => (await summary.evidenceFor(explanation)).causes,
    backing: async ({ summary, explanation }) => (await summary.evidenceFor(explanation)).backing?.map(summary.locate),
  },
  Rationale: {
    text: (rationale) => rationale.text(),
    onlyInSummary: ({ summary, onlyInSummary }) => onlyInSummary.map(summary.locate),
    onlyInBaseline: ({ summary, onlyInBaseline }) => onlyInBaseline.map(summary.locate),
    review: (rationale, _, { engine }) => engine.review(rationale),
  },
};
