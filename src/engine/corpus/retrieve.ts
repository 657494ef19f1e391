// Finding the stored documents that bear on a question.
import type { CorpusRow } from "../../store/rows.ts";
import { countUnindexed } from "../../store/search/chunks.ts";
import { languagesOfCorpus, rankDocuments } from "../../store/search/ranking.ts";
import type { Note } from "../../summarize/selection.ts";
import { queryTerms } from "../../text/terms.ts";
import { startIndexing } from "../jobs/jobs.ts";
import type { Retrieve, Services } from "../services.ts";
import { indexSome } from "./indexing.ts";

/** The documents are summarized whole, so of long ones fewer are taken. The best one always is. */
const MAX_SENTENCES_FOUND = 20_000;
/** Each word costs a scan of the index. */
const MAX_QUERY_WORDS = 100;
/** A few seconds' work. It spares a small corpus the wait for a worker, which a command or a program may not have. */
const BATCHES_IN_REQUEST = 10;

export function createRetriever(services: Services): Retrieve {
  const { prisma, reader } = services;

  async function catchUp(corpus: CorpusRow): Promise<Note[]> {
    if ((await countUnindexed(prisma, corpus.id)) === 0) return [];
    const underWay = await prisma.job.findFirst({ where: { corpusId: corpus.id, kind: "INDEX", state: "RUNNING" } });
    for (let batch = 0; batch < BATCHES_IN_REQUEST && !underWay; batch++)
      if (!(await indexSome(services, corpus.id))) break;
    const waiting = await countUnindexed(prisma, corpus.id);
    if (waiting === 0) return [];
    const job = underWay ?? (await startIndexing(services, corpus.name));
    const message = `The search left out ${waiting} documents, which job ${job.id} is still to index.`;
    return [{ code: "INDEX_PENDING", message }];
  }

  return async (corpus, query, filter, take) => {
    const notes = await catchUp(corpus);
    const words = queryTerms(query, await languagesOfCorpus(prisma, corpus.id)).slice(0, MAX_QUERY_WORDS);
    let room = MAX_SENTENCES_FOUND;
    const fitting = (await rankDocuments(prisma, corpus.id, words, filter, take)).filter(({ sentences }, at) => {
      const fits = at === 0 || sentences <= room;
      if (fits) room -= sentences;
      return fits;
    });
    const documents = await Promise.all(fitting.map(({ id }) => reader.documentById(id)));
    return { documents: documents.filter((document) => document !== undefined), notes };
  };
}
