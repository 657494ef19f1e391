import type { Resolvers } from "../generated/resolvers.ts";

export const operations: Resolvers = {
  Query: {
    summarize: (_, { input }, { engine, caller }) => engine.summarize(input, caller),
    document: (_, { id }, { store }) => store.find.document(id),
    corpus: (_, { name }, { store }) => store.find.corpus(name),
    corpora: (_, page, { store }) => store.list.corpora(page),
    encoders: async (_, __, { engine }) => [...(await engine.encoders())],
    reviewModel: (_, __, { engine }) => engine.reviewer?.model.name,
    job: (_, { id }, { store }) => store.find.job(id),
  },
  Mutation: {
    corpusCreate: (_, { name, encoder }, { store }) => store.createCorpus(name, encoder),
    corpusDelete: async (_, { name }, { store }) => ({ deleted: await store.deleteCorpus(name) }),
    documentsAdd: (_, { corpus, documents }, { store, caller }) => store.addDocuments(corpus, documents, caller),
    documentsDelete: async (_, { corpus, ...choice }, { store }) => ({
      deleted: await store.deleteDocuments(corpus, choice),
    }),
    documentsImport: (_, { corpus, documents }, { store }) => store.startImport(corpus, documents),
    corpusSummarize: (_, { name, options }, { store }) => store.startSummarizing(name, options),
    corpusReencode: (_, { name, encoder }, { store }) => store.startReencoding(name, encoder),
    jobCancel: (_, { id }, { store }) => store.cancelJob(id),
    cacheClear: async (_, __, { store }) => ({ deleted: await store.clearCache() }),
  },
};
