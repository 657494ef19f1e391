import { z } from "zod";
import { batchedChildren, batchedRows } from "../../lib/loaders.ts";
import type { Catalog, Keyed, Listing, Position, SummaryRow } from "../../store/catalog.ts";
import type { ClusterRow, CorpusRow, DocumentRow, JobRow } from "../../store/rows.ts";
import type { MethodName } from "../../summarize/methods.ts";
import type { Note } from "../../summarize/selection.ts";
import { type Document, documentOf, Sentence } from "../document.ts";
import { check, isId, MAX_DOCUMENTS, nameSchema, notFound, textSchema, timeSchema } from "../input.ts";
import { type Page, type PageRequest, pageOfRows, pageSize, ROW_PAGES } from "../pages.ts";

export type Reader = ReturnType<typeof createReader>;

/** Look-ups of stored things. Those that take a caller's own name for one throw NOT_FOUND, naming `field`. */
export function createReader(catalog: Catalog) {
  const itself = (name: string) => name;
  const idOf = ({ id }: { id: string }) => id;
  const keyOf = ({ corpusId, key }: Keyed) => corpusId + key;
  const corporaByName = batchedRows(catalog.corporaByName, itself, ({ name }) => name);
  const corporaById = batchedRows(catalog.corporaById, itself, idOf);
  const clustersById = batchedRows(catalog.clustersById, itself, idOf);
  const clustersByKey = batchedRows(catalog.clustersByKey, keyOf, keyOf);
  const documentsById = batchedRows(catalog.documentsById, itself, idOf);
  const documentsByKey = batchedRows(catalog.documentsByKey, keyOf, keyOf);
  const documentsOfCluster = batchedRows(catalog.documentsOfClusters, itself, ({ clusterId }) => clusterId);
  const jobsById = batchedRows(catalog.jobsById, itself, idOf);
  const summariesOfCluster = batchedRows(catalog.summariesOfClusters, itself, ({ clusterId }) => clusterId);

  return {
    async corpus(name: string, field = "name") {
      return only(await corporaByName(check(nameSchema, name, field)), "corpus", name, field);
    },
    async document(id: string, field = "id") {
      return documentOf(only(isId(check(textSchema, id, field)) ? await documentsById(id) : [], "document", id, field));
    },
    async documentByKey({ id: corpusId }: CorpusRow, key: string) {
      return documentOf(
        only(await documentsByKey({ corpusId, key: check(textSchema, key, "key") }), "document", key, "key"),
      );
    },
    async clusterByKey({ id: corpusId }: CorpusRow, key: string) {
      return only(await clustersByKey({ corpusId, key: check(textSchema, key, "key") }), "cluster", key, "key");
    },
    async job(id: string) {
      return only(isId(check(textSchema, id, "id")) ? await jobsById(id) : [], "job", id, "id");
    },
    jobById: async (id: string) => (await jobsById(id)).at(0),
    documentById: async (id: string) => (await documentsById(id)).map(documentOf).at(0),
    summaryOfCluster: async (id: string) => (await summariesOfCluster(id)).map(storedSummaryOf).at(0),
    corpusById: async (id: string) => (await corporaById(id)).at(0),
    clusterById: async (id: string) => (await clustersById(id)).at(0),
    documentsOfCluster: async (id: string) => (await documentsOfCluster(id)).map(documentOf),
  };
}

function only<Row>(rows: Row[], what: string, name: string, field: string): Row {
  if (rows.length === 0) throw notFound(what, name, field);
  return rows[0];
}

const DOCUMENTS = { table: "Document", time: "publishedAt", newestFirst: false } as const;
const CLUSTERS = { table: "Cluster", parent: "corpusId", time: "updatedAt", newestFirst: true } as const;

/** Every document of an import can fail. */
const FAILURE_PAGES = { usual: 50, most: MAX_DOCUMENTS };

const positionSchema = z.object({ time: z.coerce.date().pipe(timeSchema), key: textSchema });

/** Pages of stored things. The same page of many parents is one read. */
export function createLists(catalog: Catalog) {
  const counts = batchedChildren(catalog.count, ({ id }) => id);

  function pager<Row extends { key: string }, Node>(timeOf: (row: Row) => Date, nodeOf: (row: Row) => Node) {
    const read = batchedChildren(
      ({ listing, take, after }: { listing: Listing; take: number; after?: Position }, parents) =>
        catalog.list<Row & Record<Listing["parent"], string>>(listing, parents, take, after),
      (row, { listing }) => row[listing.parent],
    );
    return (listing: Listing, parent: string, request: PageRequest): Page<Node> =>
      pageOfRows(request, {
        position: positionSchema,
        positionOf: (row: Row) => ({ time: timeOf(row), key: row.key }),
        read: (take, after) => read({ listing, take, after }, parent),
        nodeOf,
        count: async () => (await counts(listing, parent))[0].count,
      });
  }
  const documents = pager<DocumentRow, Document>(({ publishedAt }) => publishedAt, documentOf);
  const clusters = pager<ClusterRow, ClusterRow>(
    ({ updatedAt }) => updatedAt,
    (row) => row,
  );
  const jobs = batchedChildren(catalog.latestJobs, ({ corpusId }) => corpusId);
  const failures = batchedChildren(catalog.failuresOfJobs, ({ jobId }) => jobId);
  const summaries = batchedChildren(catalog.summariesAfter, ({ corpusId }) => corpusId);

  return {
    corpora: (request: PageRequest = {}): Page<CorpusRow> =>
      pageOfRows(request, {
        position: textSchema,
        positionOf: ({ name }: CorpusRow) => name,
        read: (take, name = "") => catalog.corporaAfter(name, take),
        nodeOf: (row) => row,
        count: catalog.countCorpora,
      }),
    documentsOfCorpus: ({ id }: CorpusRow, request: PageRequest = {}) =>
      documents({ ...DOCUMENTS, parent: "corpusId" }, id, request),
    documentsOfCluster: ({ id }: ClusterRow, request: PageRequest = {}) =>
      documents({ ...DOCUMENTS, parent: "clusterId" }, id, request),
    clustersOfCorpus({ id }: CorpusRow, request: PageRequest & { updatedSince?: Date | null } = {}) {
      const since = check(timeSchema.nullish(), request.updatedSince, "updatedSince") ?? undefined;
      return clusters({ ...CLUSTERS, since }, id, request);
    },
    summariesOfCorpus: ({ id }: CorpusRow, request: PageRequest = {}): Page<StoredSummary> =>
      pageOfRows(request, {
        position: textSchema,
        positionOf: ({ key }: SummaryRow) => key,
        read: (take, key = "") => summaries({ key, take }, id),
        nodeOf: storedSummaryOf,
        count: () => catalog.countSummaries(id),
      }),
    jobsOfCorpus: ({ id }: CorpusRow, first?: number | null) => jobs(pageSize(first, ROW_PAGES), id),
    failuresOfJob: ({ id }: JobRow, first?: number | null) => failures(pageSize(first, FAILURE_PAGES), id),
  };
}

export interface StoredSentence {
  documentId: string;
  index: number;
  text: string;
}

export interface SummaryContent {
  text: string;
  method: MethodName;
  encoder?: string;
  sentences: StoredSentence[];
  /** Those of the picks' lists, which `text` quotes too. Absent in a summary from version 0.1.0, which quotes none. */
  leadIns?: StoredSentence[];
  notes: Note[];
}

export type StoredSummary = SummaryContent & Omit<SummaryRow, "content">;

function storedSummaryOf({ content, ...row }: SummaryRow): StoredSummary {
  return { ...row, ...(JSON.parse(content) as SummaryContent) };
}

/** The pick in its document as that is now, if it still stands at the same place. */
export function sentenceIn(document: Document | undefined, { index, text }: StoredSentence): Sentence | undefined {
  const sentence = document?.spans[index] && new Sentence(document, index);
  return sentence?.text === text ? sentence : undefined;
}
