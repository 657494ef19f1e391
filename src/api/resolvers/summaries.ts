import type { ScoredSentence } from "../../engine/index.ts";
import { pageOfSentences, pageSize } from "../../engine/pages.ts";
import { isPick, standingOf } from "../../explain/decisions.ts";
import { MAX_RANKED_SETS } from "../../summarize/hybrid/rank.ts";
import type { Resolvers } from "../generated/resolvers.ts";

const wordFeature =
  (name: "position" | "lexical" | "support" | "title") =>
  async ({ summary, explanation }: ScoredSentence) =>
    (await summary.wordFeatures())[name][explanation.index];

const vectorFeature =
  (name: "semantic" | "centrality") =>
  async ({ summary, explanation }: ScoredSentence) =>
    (await summary.vectorFeatures())[name][explanation.index];

export const summaries: Resolvers = {
  Summary: {
    candidates: (summary, page) =>
      pageOfSentences(summary.sentenceCount, page, (indices) => summary.candidates(indices)),
    rankedSets: (summary, { first }) =>
      summary.rankedSets()?.slice(0, pageSize(first, { usual: 5, most: MAX_RANKED_SETS })),
    rationale: (summary, { baseline, language }, { engine }) =>
      engine.rationale(summary, baseline ?? undefined, language ?? undefined),
  },
  ScoredSentence: {
    text: ({ explanation }) => explanation.text,
    picked: ({ explanation }) => isPick(explanation),
    features: (scored) => scored,
    score: ({ explanation }) => explanation.score?.score,
    contributions: ({ explanation }) => explanation.score?.contributions ?? [],
    standing: ({ explanation }) => standingOf(explanation),
    reason: (scored) => scored,
  },

  Features: {
    semantic: vectorFeature("semantic"),
    centrality: vectorFeature("centrality"),
    position: wordFeature("position"),
    lexical: wordFeature("lexical"),
    support: wordFeature("support"),
    title: wordFeature("title"),
    query: async ({ summary, explanation }) => (await summary.wordFeatures()).query?.[explanation.index],
  },
};
