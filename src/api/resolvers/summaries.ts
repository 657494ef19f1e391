import type { ScoredSentence } from "../../engine/index.ts";
import { pageOfSentences, pageSize } from "../../engine/pages.ts";
import { isPick, standingOf } from "../../explain/decisions.ts";
import { MOST_RANKED_SETS } from "../../summarize/hybrid/rank.ts";
import type { Resolvers } from "../generated/resolvers.ts";

const wordFeature =
  (name: "position" | "lexical" | "support" | "title") =>
  async ({ summary, judgement }: ScoredSentence) =>
    (await summary.wordFeatures())[name][judgement.index];

const vectorFeature =
  (name: "semantic" | "centrality") =>
  async ({ summary, judgement }: ScoredSentence) =>
    (await summary.vectorFeatures())[name][judgement.index];

export const summaries: Resolvers = {
  Summary: {
    candidates: (summary, page) =>
      pageOfSentences(summary.sentenceCount, page, (indices) => summary.candidates(indices)),
    rankedSets: (summary, { first }) =>
      summary.rankedSets()?.slice(0, pageSize(first, { usual: 5, most: MOST_RANKED_SETS })),
    rationale: (summary, { baseline, language }, { engine }) =>
      engine.rationale(summary, baseline ?? undefined, language ?? undefined),
  },
  ScoredSentence: {
    text: ({ judgement }) => judgement.text,
    picked: ({ judgement }) => isPick(judgement),
    features: (scored) => scored,
    score: ({ judgement }) => judgement.score?.score,
    contributions: ({ judgement }) => judgement.score?.contributions ?? [],
    standing: ({ judgement }) => standingOf(judgement),
    reason: (scored) => scored,
  },

  Features: {
    semantic: vectorFeature("semantic"),
    centrality: vectorFeature("centrality"),
    position: wordFeature("position"),
    lexical: wordFeature("lexical"),
    support: wordFeature("support"),
    title: wordFeature("title"),
    query: async ({ summary, judgement }) => (await summary.wordFeatures()).query?.[judgement.index],
  },
};
