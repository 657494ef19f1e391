import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { type Caller, callerUntil } from "../engine/caller.ts";
import { sentenceIn } from "../engine/corpus/reader.ts";
import { Sentence } from "../engine/document.ts";
import type { Engine as Inner } from "../engine/engine.ts";
import type * as inner from "../engine/index.ts";
import type { Document, Job as JobRow, Page, Store } from "../engine/index.ts";
import { check, type DocumentInput as EngineDocument, instantSchema, MAX_DOCUMENTS } from "../engine/input.ts";
import type { PageRequest } from "../engine/pages.ts";
import type { SummaryDetails } from "../engine/results.ts";
import { citationOf, plainDocument, plainParameters, plainSentence, snapshot } from "../engine/snapshot.ts";
import { unlessAborted } from "../lib/deadline.ts";
import { METHOD_NAMES } from "../summarize/methods.ts";
import type { Workers } from "./engine.ts";
import type {
  Clusters,
  Corpora,
  Corpus,
  DocumentInput,
  DocumentName,
  Documents,
  Engine,
  Job,
  Jobs,
  StoredDocument,
  StoredSummary,
} from "./types.ts";

const offsetsSchema = z.enum(["UTF16", "CODE_POINT", "UTF8"]);

const detailsSchema = z
  .strictObject({
    candidates: z.boolean(),
    reasons: z.boolean(),
    features: z.boolean(),
    rationale: z.union(
      [z.boolean(), z.strictObject({ baseline: z.enum(METHOD_NAMES) })],
      "expected true or { baseline: a method }",
    ),
    review: z.boolean(),
    rankedSets: z.boolean(),
    documents: z.boolean(),
    language: z.string(),
    offsets: offsetsSchema,
    signal: z.instanceof(AbortSignal),
  })
  .partial();

function checkDetails<Details extends SummaryDetails>(details?: Details): Details {
  return check(detailsSchema, details ?? {}, "details") as Details;
}

/** Fails as soon as the signal aborts, even while the work waits for something that others share, such as a download. */
async function untilAborted<Result>(
  signal: AbortSignal | undefined,
  work: (caller?: Caller) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  return unlessAborted(work(signal && callerUntil(signal)), signal);
}

export function summarizeOver(engine: Inner): Engine["summarize"] {
  return async (input, unchecked) => {
    const details = checkDetails(unchecked);
    const documents = input?.documents && documentsFrom(input.documents);
    const documentIds = input?.documentIds as string[] | undefined;
    return untilAborted(details.signal, async (caller) => {
      await engine.catchUp();
      return snapshot(await engine.summarize({ ...input, documents, documentIds }, caller), details);
    });
  };
}

export function corporaOver({ store: open }: Inner): Corpora {
  return {
    async create(name, { encoder } = {}) {
      const engine = await open();
      return plainCorpus(engine, await engine.createCorpus(name, encoder));
    },
    async get(name) {
      const engine = await open();
      return plainCorpus(engine, await engine.find.corpus(name));
    },
    async *list() {
      const engine = await open();
      yield* everyNode(engine.list.corpora, (corpus) => plainCorpus(engine, corpus));
    },
    async *summaries(name) {
      const engine = await open();
      const corpus = await engine.find.corpus(name);
      yield* everyNode(
        (page) => engine.list.summariesOfCorpus(corpus, page),
        (summary) => plainStoredSummary(engine, summary),
      );
    },
    delete: async (name) => (await open()).deleteCorpus(name),
  };
}

export function clustersOver(engine: Inner): Clusters {
  const open = engine.store;
  return {
    async *list(name, filter = {}) {
      const updatedSince = timeOf(filter.updatedSince, "updatedSince");
      const { find, list } = await open();
      const corpus = await find.corpus(name, "corpus");
      yield* everyNode(
        (page) => list.clustersOfCorpus(corpus, { ...page, updatedSince }),
        ({ key, updatedAt }) => ({ key, updatedAt }),
      );
    },
    async summarize({ corpus, key, options }, unchecked) {
      const details = checkDetails(unchecked);
      return untilAborted(details.signal, async (caller) => {
        const { find } = await open();
        await engine.catchUp();
        const cluster = await find.clusterByKey(await find.corpus(corpus, "corpus"), key);
        return snapshot(await engine.summarizeCluster(cluster, options, caller), details);
      });
    },
  };
}

async function plainCorpus({ list, parametersOf }: inner.Store, corpus: inner.Corpus): Promise<Corpus> {
  const { name, encoder, revision, pendingClusters } = corpus;
  const [documentCount, clusterCount] = await Promise.all([
    list.documentsOfCorpus(corpus).totalCount(),
    list.clustersOfCorpus(corpus).totalCount(),
  ]);
  const parameters = plainParameters(parametersOf(corpus));
  return { name, encoder, revision, documentCount, clusterCount, pendingClusters, parameters };
}

async function plainStoredSummary({ find }: inner.Store, summary: inner.StoredSummary): Promise<StoredSummary> {
  const { key, stale, text, method, encoder = null, notes, createdAt } = summary;
  const sentences = summary.sentences.map(async (pick) => {
    const document = await find.documentById(pick.documentId);
    const sentence = sentenceIn(document, pick);
    return {
      text: pick.text,
      document: document ? citationOf(document) : null,
      sentence: sentence ? plainSentence(sentence) : null,
    };
  });
  return { key, stale, text, method, encoder, sentences: await Promise.all(sentences), notes, createdAt };
}

export function documentsOver({ store: open, embed }: Inner): Documents {
  return {
    async add(corpus, inputs) {
      const engine = await open();
      const { documents } = await engine.addDocuments(corpus, documentsFrom(inputs));
      return Promise.all(documents.map((document) => storedDocument(engine, document)));
    },
    async get(name) {
      const engine = await open();
      return storedDocument(engine, await findDocument(engine, name));
    },
    async *list(name, filter = {}) {
      const engine = await open();
      const corpus = await engine.find.corpus(name, "corpus");
      const cluster = filter.cluster === undefined ? undefined : await engine.find.clusterByKey(corpus, filter.cluster);
      yield* everyNode(
        (page) =>
          cluster ? engine.list.documentsOfCluster(cluster, page) : engine.list.documentsOfCorpus(corpus, page),
        (document) => storedDocument(engine, document),
      );
    },
    async sentences(name, { offsets, embedding } = {}) {
      const unit = check(offsetsSchema.optional(), offsets, "details.offsets");
      const engine = await open();
      const document = await findDocument(engine, name);
      const encoder = typeof embedding === "object" ? embedding.encoder : undefined;
      return Promise.all(
        document.spans.map(async (_, index) => {
          const sentence = new Sentence(document, index);
          const plain = plainSentence(sentence, unit);
          return embedding ? { ...plain, embedding: Array.from(await embed(sentence, encoder)) } : plain;
        }),
      );
    },
    async delete(corpus, choice) {
      const dated =
        "publishedBefore" in choice
          ? { ...choice, publishedBefore: timeOf(choice.publishedBefore, "publishedBefore") }
          : choice;
      return (await open()).deleteDocuments(corpus, dated);
    },
  };
}

async function findDocument({ find }: Store, name: DocumentName) {
  return "id" in name ? find.document(name.id) : find.documentByKey(await find.corpus(name.corpus, "corpus"), name.key);
}

async function storedDocument({ find }: Store, document: Document): Promise<StoredDocument> {
  const { corpusId, clusterId } = document as Required<Document>;
  const [corpus, cluster] = await Promise.all([find.corpusById(corpusId), find.clusterById(clusterId)]);
  return { corpus: corpus?.name ?? null, cluster: cluster?.key ?? null, ...plainDocument(document) } as StoredDocument;
}

const POLL_MS = 100;

export function jobsOver({ store: open }: Inner, workers: Workers): Jobs {
  async function jobFrom(act: (engine: Store) => Promise<JobRow>): Promise<Job> {
    const engine = await open();
    return plainJob(engine, await act(engine));
  }
  const get = (id: string) => jobFrom(({ find }) => find.job(id));

  return {
    import: (corpus, documents) => jobFrom((engine) => engine.startImport(corpus, documentsFrom(documents))),
    summarize: (corpus, options) => jobFrom((engine) => engine.startSummarizing(corpus, options)),
    reencode: (corpus, encoder) => jobFrom((engine) => engine.startReencoding(corpus, encoder)),
    get,
    cancel: (id) => jobFrom((engine) => engine.cancelJob(id)),
    async list(corpus, { first } = {}) {
      const engine = await open();
      const jobs = await engine.list.jobsOfCorpus(await engine.find.corpus(corpus, "corpus"), first);
      return Promise.all(jobs.map((job) => plainJob(engine, job)));
    },
    async finish(id, { signal, onProgress } = {}) {
      let job = await get(id);
      if (job.finishedAt) return job;
      const stopWorker = workers.start(await open());
      try {
        while (!job.finishedAt) {
          await setTimeout(POLL_MS, undefined, { signal });
          const before = job;
          job = await get(id);
          if (progressOf(job) !== progressOf(before)) onProgress?.(job);
        }
        return job;
      } finally {
        await stopWorker();
      }
    },
    work: async ({ signal } = {}) => workers.run(await open(), signal),
  };
}

const progressOf = ({ state, done, total, waitingFor }: Job) => [state, done, total, waitingFor].join();

async function plainJob({ find, list }: Store, job: JobRow): Promise<Job> {
  const { id, kind, state, done, total, failed, waitingFor, createdAt, finishedAt } = job;
  const corpus = (await find.corpusById(job.corpusId))?.name ?? null;
  const rows = failed > 0 ? await list.failuresOfJob(job, MAX_DOCUMENTS) : [];
  const failures = rows.map(({ key, message }) => ({ key, message }));
  return { id, kind, corpus, state, done, total, failed, failures, waitingFor, createdAt, finishedAt };
}

// The engine checks every input. These only turn what a program finds handy into what the engine takes.

function timeOf<Other>(time: string | Other, field: string): Date | Other {
  return typeof time === "string" ? new Date(check(instantSchema, time, field)) : time;
}

function documentsFrom(documents: readonly DocumentInput[]): EngineDocument[] {
  if (!Array.isArray(documents)) return documents as EngineDocument[];
  return documents.map((document, at) =>
    document?.publishedAt
      ? { ...document, publishedAt: timeOf(document.publishedAt, `documents[${at}].publishedAt`) }
      : document,
  );
}

const PAGE_SIZE = 200;

/** Reads a page at a time. Its nodes are converted together, so that their reads share statements. */
async function* everyNode<Node, Plain>(
  pageAt: (request: PageRequest) => Page<Node>,
  convert: (node: Node) => Plain | Promise<Plain>,
): AsyncGenerator<Plain> {
  let after: string | undefined;
  do {
    const { nodes, hasNextPage, endCursor } = await pageAt({ first: PAGE_SIZE, after }).contents();
    yield* await Promise.all(nodes.map(convert));
    after = hasNextPage ? endCursor : undefined;
  } while (after);
}
