import { Sentence } from "../../engine/index.ts";
import { pageOfSentences } from "../../engine/pages.ts";
import type { Resolvers } from "../generated/resolvers.ts";

export const documents: Resolvers = {
  Corpus: {
    encoder: (corpus, _, { store }) => store.encoderOf(corpus),
    parameters: (corpus, _, { store }) => store.parametersOf(corpus),
    document: (corpus, { key }, { store }) => store.find.documentByKey(corpus, key),
    documents: (corpus, page, { store }) => store.list.documentsOfCorpus(corpus, page),
    cluster: (corpus, { key }, { store }) => store.find.clusterByKey(corpus, key),
    clusters: (corpus, page, { store }) => store.list.clustersOfCorpus(corpus, page),
    summaries: (corpus, page, { store }) => store.list.summariesOfCorpus(corpus, page),
    jobs: (corpus, { first }, { store }) => store.list.jobsOfCorpus(corpus, first),
  },
  Cluster: {
    documents: (cluster, page, { store }) => store.list.documentsOfCluster(cluster, page),
    summary: (cluster, { options }, { engine, caller }) => engine.summarizeCluster(cluster, options, caller),
    storedSummary: ({ id }, _, { store }) => store.find.summaryOfCluster(id),
  },
  Document: {
    cluster: ({ clusterId }, _, { store }) => (clusterId ? store.find.clusterById(clusterId) : null),
    corpus: ({ corpusId }, _, { store }) => (corpusId ? store.find.corpusById(corpusId) : null),
    sentences: (document, page) =>
      pageOfSentences(document.spans.length, page, (indices) => indices.map((index) => new Sentence(document, index))),
    summary: (document, { options }, { engine, caller }) => engine.summarizeDocument(document, options, caller),
  },
  Sentence: {
    embedding: async (sentence, { encoder }, { engine, caller }) =>
      Array.from(await engine.embed(sentence, encoder ?? undefined, caller)),
  },
};
