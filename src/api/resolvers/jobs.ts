import { sentenceIn } from "../../engine/corpus/reader.ts";
import type { Resolvers } from "../generated/resolvers.ts";

export const jobs: Resolvers = {
  Job: {
    corpus: ({ corpusId }, _, { engine }) => engine.find.corpusById(corpusId),
    failures: (job, { first }, { engine }) => engine.list.failuresOfJob(job, first),
  },
  StoredSummary: {
    cluster: ({ clusterId }, _, { engine }) => engine.find.clusterById(clusterId),
  },
  StoredSentence: {
    document: ({ documentId }, _, { engine }) => engine.find.documentById(documentId),
    sentence: async (pick, _, { engine }) => sentenceIn(await engine.find.documentById(pick.documentId), pick),
  },
};
