import type { Resolvers } from "../generated/resolvers.ts";

export const operations: Resolvers = {
  Query: {
    summarize: (_, { input }, { engine }) => engine.summarize(input),
    document: (_, { id }, { engine }) => engine.find.document(id),
    corpus: (_, { name }, { engine }) => engine.find.corpus(name),
    corpora: (_, page, { engine }) => engine.list.corpora(page),
    encoders: (_, __, { engine }) => [...engine.encoders],
    reviewModel: (_, __, { engine }) => engine.reviewer?.model.name,
    job: (_, { id }, { engine }) => engine.find.job(id),
  },
  Mutation: {
    corpusCreate: (_, { name, encoder }, { engine }) => engine.createCorpus(name, encoder),
    corpusDelete: async (_, { name }, { engine }) => ({ deleted: await engine.deleteCorpus(name) }),
    documentsAdd: (_, { corpus, documents }, { engine }) => engine.addDocuments(corpus, documents),
    documentsDelete: async (_, { corpus, ...choice }, { engine }) => ({
      deleted: await engine.deleteDocuments(corpus, choice),
    }),
    documentsImport: (_, { corpus, documents }, { engine }) => engine.startImport(corpus, documents),
    corpusSummarize: (_, { name, options }, { engine }) => engine.startSummarizing(name, options),
    corpusReencode: (_, { name, encoder }, { engine }) => engine.startReencoding(name, encoder),
    jobCancel: (_, { id }, { engine }) => engine.cancelJob(id),
    cacheClear: async (_, __, { engine }) => ({ deleted: await engine.clearCache() }),
  },
};
