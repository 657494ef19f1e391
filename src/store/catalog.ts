import { Prisma } from "./generated/client.ts";
import type { ClusterRow, CorpusRow, DocumentRow, JobFailureRow, JobRow, Queryable, StoredSummaryRow } from "./rows.ts";

export type SummaryRow = StoredSummaryRow & { stale: boolean };

export interface Keyed {
  corpusId: string;
  key: string;
}

/** A parent's children, in order of a time and then of key. */
export interface Listing {
  table: "Document" | "Cluster";
  parent: "corpusId" | "clusterId";
  time: "publishedAt" | "updatedAt";
  newestFirst: boolean;
  since?: Date;
}

export interface Position {
  time: Date;
  key: string;
}

const SUMMARIES = Prisma.sql`
  SELECT s.*, c."updatedAt" <> s."clusterUpdatedAt" AS stale FROM "StoredSummary" s JOIN "Cluster" c ON c.id = s."clusterId"`;

export type Catalog = ReturnType<typeof catalogOf>;

/** Reads of what is stored. Each takes one statement, however many things it is asked for, and leaves out the missing. */
export function catalogOf(db: Queryable) {
  const byIds = <Row>(table: string, ids: readonly string[]) =>
    db.$queryRaw<Row[]>`SELECT * FROM ${quote(table)} WHERE id = ANY (${ids}::uuid[])`;
  const byKeys = <Row>(table: string, wanted: readonly Keyed[]) => db.$queryRaw<Row[]>`
    SELECT * FROM ${quote(table)} WHERE ("corpusId", key) IN (
      SELECT * FROM unnest(${wanted.map(({ corpusId }) => corpusId)}::uuid[], ${wanted.map(({ key }) => key)}::text[]))`;

  return {
    corporaById: (ids: readonly string[]) => byIds<CorpusRow>("Corpus", ids),
    clustersById: (ids: readonly string[]) => byIds<ClusterRow>("Cluster", ids),
    documentsById: (ids: readonly string[]) => byIds<DocumentRow>("Document", ids),
    jobsById: (ids: readonly string[]) => byIds<JobRow>("Job", ids),
    clustersByKey: (wanted: readonly Keyed[]) => byKeys<ClusterRow>("Cluster", wanted),
    documentsByKey: (wanted: readonly Keyed[]) => byKeys<DocumentRow>("Document", wanted),
    corporaByName: (names: readonly string[]) =>
      db.$queryRaw<CorpusRow[]>`SELECT * FROM "Corpus" WHERE name = ANY (${names}::text[])`,

    corporaAfter: (name: string, take: number) =>
      db.corpus.findMany({ where: { name: { gt: name } }, orderBy: { name: "asc" }, take }),
    countCorpora: () => db.corpus.count(),
    corporaToRefresh: () =>
      db.corpus.findMany({
        where: { pendingClusters: { gt: 0 }, jobs: { none: { kind: "IMPORT", state: "RUNNING" } } },
      }),
    pendingClusters: (corpusId: string, afterId: string | undefined, take: number) =>
      db.cluster.findMany({ where: { corpusId, pending: true, id: { gt: afterId } }, orderBy: { id: "asc" }, take }),

    /** How many sentences each has, by id. */
    async sizesOfClusters(ids: readonly string[]) {
      const rows = await db.$queryRaw<{ id: string; size: number }[]>`
        SELECT "clusterId" AS id, (sum(cardinality(spans)) / 2)::float8 AS size FROM "Document"
        WHERE "clusterId" = ANY (${ids}::uuid[]) GROUP BY "clusterId"`;
      return new Map(rows.map(({ id, size }) => [id, size]));
    },
    documentsOfClusters: (ids: readonly string[]) =>
      db.$queryRaw<
        DocumentRow[]
      >`SELECT * FROM "Document" WHERE "clusterId" = ANY (${ids}::uuid[]) ORDER BY "publishedAt", key`,

    latestJobs: (take: number, corpusIds: readonly string[]) => db.$queryRaw<JobRow[]>`
      SELECT job.* FROM unnest(${corpusIds}::uuid[]) corpus (id),
      LATERAL (SELECT * FROM "Job" WHERE "corpusId" = corpus.id ORDER BY "createdAt" DESC LIMIT ${take}) job
      ORDER BY "createdAt" DESC`,
    failuresOfJobs: (take: number, ids: readonly string[]) => db.$queryRaw<JobFailureRow[]>`
      SELECT * FROM "JobFailure" WHERE "jobId" = ANY (${ids}::uuid[]) AND place < ${take} ORDER BY place`,

    summariesOfClusters: (ids: readonly string[]) => db.$queryRaw<SummaryRow[]>`
      ${SUMMARIES} WHERE s."clusterId" = ANY (${ids}::uuid[])`,
    summariesAfter: ({ key, take }: { key: string; take: number }, corpusIds: readonly string[]) => db.$queryRaw<
      SummaryRow[]
    >`
      SELECT summary.* FROM unnest(${corpusIds}::uuid[]) corpus (id),
      LATERAL (${SUMMARIES} WHERE s."corpusId" = corpus.id AND s.key > ${key} ORDER BY s.key LIMIT ${take}) summary
      ORDER BY key`,
    countSummaries: (corpusId: string) => db.storedSummary.count({ where: { corpusId } }),

    /** Up to `take` children of each parent. */
    list<Row>(listing: Listing, parents: readonly string[], take: number, after?: Position) {
      const time = quote(listing.time);
      const order = Prisma.sql`${time} ${Prisma.raw(listing.newestFirst ? "DESC" : "ASC")}, key`;
      const isPast = after
        ? Prisma.sql`${time} ${Prisma.raw(listing.newestFirst ? "<=" : ">=")} ${timestamp(after.time)}
            AND (${time} <> ${timestamp(after.time)} OR key > ${after.key})`
        : Prisma.sql`true`;
      return db.$queryRaw<Row[]>`
        SELECT child.* FROM unnest(${parents}::uuid[]) parent (id),
        LATERAL (SELECT * ${childrenOf(listing)} AND ${isPast} ORDER BY ${order} LIMIT ${take}) child
        ORDER BY ${order}`;
    },

    count: (listing: Listing, parents: readonly string[]) => db.$queryRaw<{ id: string; count: number }[]>`
      SELECT id, (SELECT count(*)::int ${childrenOf(listing)}) AS count FROM unnest(${parents}::uuid[]) parent (id)`,
  };
}

function childrenOf({ table, parent, time, since }: Listing): Prisma.Sql {
  const isRecent = since ? Prisma.sql`AND ${quote(time)} >= ${timestamp(since)}` : Prisma.empty;
  return Prisma.sql`FROM ${quote(table)} WHERE ${quote(parent)} = parent.id ${isRecent}`;
}

/** For the names of our own tables and columns only. */
function quote(name: string): Prisma.Sql {
  return Prisma.raw(`"${name}"`);
}

export function timestamp(time: Date): Prisma.Sql {
  return Prisma.sql`${time.toISOString()}::timestamp`;
}
