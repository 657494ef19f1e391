import type { EncoderObservers } from "../encoder/local/local-encoder.ts";
import { GistqlError } from "../lib/errors.ts";
import { catalogOf } from "../store/catalog.ts";
import type { Database } from "../store/database.ts";
import { hasUnixSockets, socketsIn } from "../store/embedded/sockets.ts";
import type { Lease } from "../store/jobs/queue.ts";
import { unlessOutage } from "../store/outage.ts";
import { clearVectors } from "../store/remove-documents.ts";
import { reviewCacheOf } from "../store/reviews.ts";
import type { ClusterRow, CorpusRow } from "../store/rows.ts";
import type { Caller } from "./caller.ts";
import { createLists, createReader } from "./corpus/reader.ts";
import { refreshAllStatistics } from "./corpus/statistics.ts";
import { addDocuments, createCorpus, type DocumentChoice, deleteCorpus, deleteDocuments } from "./corpus/writes.ts";
import type { Document, Sentence } from "./document.ts";
import { describeEncoder, ENGLISH_MODEL } from "./encoding/models.ts";
import { openEncoder } from "./encoding/open.ts";
import { VectorCache } from "./encoding/vector-cache.ts";
import type { DocumentInput } from "./input.ts";
import { startImport } from "./jobs/import.ts";
import { cancelJob, startReencoding, startSummarizing } from "./jobs/jobs.ts";
import { bulkServices } from "./jobs/services.ts";
import { takeTurn } from "./jobs/turn.ts";
import { planFor, type SummaryOptions } from "./options.ts";
import { estimateForCorpus } from "./parameters.ts";
import { rationaleFor } from "./rationale.ts";
import { watchRemovals } from "./removals.ts";
import { reviewOf } from "./review.ts";
import { openReviewer } from "./reviewer.ts";
import { forStored, type Services } from "./services.ts";
import type { Settings } from "./settings.ts";
import { createSources } from "./sources.ts";
import { embedSentence, type SummarizeInput, summarize, summarizeDocuments } from "./summarize.ts";
import { TaskRunner } from "./threads/task-runner.ts";

export async function createUseCases(settings: Settings, database: Database, observers: EncoderObservers) {
  const { onNotice = () => {} } = observers;
  const { prisma, queue, optional } = database;
  const encoder = await openEncoder(settings, optional, observers);
  const catalog = catalogOf(prisma);
  const reader = createReader(catalog);
  const vectors = new VectorCache(optional, encoder, settings.cacheBytes);
  const checkRemovals = watchRemovals(vectors);
  const forgetRemoved = () => checkRemovals(prisma);
  const tasks = new TaskRunner();
  const reviewer = openReviewer(settings, tasks);
  const reviews = reviewCacheOf(prisma);
  const services: Services = {
    prisma,
    queue,
    catalog,
    reader,
    encoder,
    vectors,
    tasks,
    reviewer,
    reviews,
    forgetRemoved,
    onNotice,
  };
  const bulk = bulkServices(services, settings.cacheBytes);
  const encoderOf = (corpus: CorpusRow) => describeEncoder(encoder.models, corpus.encoder);

  return {
    ...longCalls(services),
    /** The same use cases, charged to one caller and ended when it leaves. */
    forCaller: (caller?: Caller) => longCalls({ ...services, caller }),
    rationale: rationaleFor,
    review: reviewOf,
    reviewer,
    sources: createSources(services),

    createCorpus: (name: string, model?: string | null) => createCorpus(services, name, model),
    deleteCorpus: (name: string) => deleteCorpus(services, name),
    deleteDocuments: (corpus: string, choice: DocumentChoice) => deleteDocuments(services, corpus, choice),
    /** Tries again on the clusters that were left pending while the encoder was down. */
    refreshStatistics: () => refreshAllStatistics(bulk),
    /** Call it now and then where other processes share the database, so that what they delete leaves this one too. */
    forgetRemoved,
    /** The same, where an outage is no reason to fail or to wait. */
    tryForgetRemoved: () => unlessOutage(checkRemovals(optional), undefined),
    /** Returns how many vectors the database held. */
    async clearCache() {
      const deleted = await clearVectors(prisma);
      await forgetRemoved();
      return deleted;
    },

    startImport: (corpus: string, documents: DocumentInput[]) => startImport(services, corpus, documents),
    startSummarizing: (name: string, options?: SummaryOptions | null) => startSummarizing(services, name, options),
    startReencoding: (name: string, model: string) => startReencoding(services, name, model),
    cancelJob: (id: string) => cancelJob(services, id),
    /** These two are for workers. */
    queue,
    takeTurn: (turn: Lease, abandoned?: AbortSignal) => takeTurn(bulk, turn, abandoned),

    find: reader,
    list: createLists(catalog),
    encoders: encoder.models,
    encoderOf,
    parametersOf: (corpus: CorpusRow) => estimateForCorpus(corpus, encoderOf(corpus)),

    ready: database.ready,
    pingDatabase: async () => void (await prisma.$queryRaw`SELECT 1`),
    loadDefaultModel: () => encoder.load(ENGLISH_MODEL),
    /** Where a server must listen for commands, since they cannot open an embedded database that it holds. */
    commandSocket: settings.databaseUrl || !hasUnixSockets() ? undefined : socketsIn(settings.dataDir).api,
    async close() {
      await Promise.all([encoder.close(), tasks.close(), bulk.tasks.close(), reviewer?.model.close()]);
      await database.close();
    },
  };
}

function longCalls(services: Services) {
  const servicesFor = (isStored: unknown, options?: SummaryOptions | null) =>
    isStored ? forStored(services, options?.query) : services;
  return {
    summarize: (input: SummarizeInput) => summarize(servicesFor(input?.documentIds, input?.options), input),
    summarizeDocument: async (document: Document, options?: SummaryOptions | null) =>
      summarizeDocuments(servicesFor(document.id, options), [document], planFor(options)),
    async summarizeCluster(cluster: ClusterRow, options?: SummaryOptions | null) {
      const plan = planFor(options);
      const documents = await services.reader.documentsOfCluster(cluster.id);
      if (documents.length === 0) throw new GistqlError("NOT_FOUND", "The cluster has just been deleted.");
      return summarizeDocuments(forStored(services, options?.query), documents, plan);
    },
    addDocuments: (corpus: string, documents: DocumentInput[]) => addDocuments(services, corpus, documents),
    embed: (sentence: Sentence, model?: string) => embedSentence(servicesFor(sentence.document.id), sentence, model),
  };
}
