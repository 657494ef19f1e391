import { sentenceIn } from "../../engine/corpus/reader.ts";
import type { Resolvers } from "../generated/resolvers.ts";

export const jobs: Resolvers = {
  Job: {
    corpus: ({ corpusId }, _, { store }) => store.find.corpusById(corpusId),
    failures: (job, { first }, { store }) => store.list.failuresOfJob(job, first),
  },
  StoredSummary: {
    cluster: ({ clusterId }, _, { store }) => store.find.clusterById(clusterId),
  },
  StoredSentence: {
    document: ({ documentId }, _, { store }) => store.find.documentById(documentId),
    sentence: async (pick, _, { store }) => sentenceIn(await store.find.documentById(pick.documentId), pick),
  },
};
