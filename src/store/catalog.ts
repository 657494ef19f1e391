import { Prisma } from "./generated/client.ts";
import type { ClusterRow, CorpusRow, DocumentRow, Queryable } from "./rows.ts";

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
    clustersByKey: (wanted: readonly Keyed[]) => byKeys<ClusterRow>("Cluster", wanted),
    documentsByKey: (wanted: readonly Keyed[]) => byKeys<DocumentRow>("Document", wanted),
    corporaByName: (names: readonly string[]) =>
      db.$queryRaw<CorpusRow[]>`SELECT * FROM "Corpus" WHERE name = ANY (${names}::text[])`,

    corporaAfter: (name: string, take: number) =>
      db.corpus.findMany({ where: { name: { gt: name } }, orderBy: { name: "asc" }, take }),
    countCorpora: () => db.corpus.count(),
    corporaWithPending: () => db.corpus.findMany({ where: { pendingClusters: { gt: 0 } } }),
    pendingClusters: (corpusId: string, afterId: string | undefined, take: number) =>
      db.cluster.findMany({ where: { corpusId, pending: true, id: { gt: afterId } }, orderBy: { id: "asc" }, take }),

    documentsOfClusters: (ids: readonly string[]) =>
      db.$queryRaw<
        DocumentRow[]
      >`SELECT * FROM "Document" WHERE "clusterId" = ANY (${ids}::uuid[]) ORDER BY "publishedAt", key`,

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

function timestamp(time: Date): Prisma.Sql {
  return Prisma.sql`${time.toISOString()}::timestamp`;
}
