import { unique } from "../lib/collections.ts";
import { lockCorpus, timeOfChange } from "./corpora.ts";
import type { Prisma } from "./generated/client.ts";
import { findWaiting, withdrawDocuments } from "./jobs/items.ts";
import type { PrismaClient, Queryable } from "./rows.ts";
import { markChanged } from "./statistics.ts";
import { deleteSummariesOf } from "./summaries.ts";
import { unpackHashes } from "./vectors.ts";

/** Without it, two corpora that each delete a shared sentence would each see the other's use, and keep its vectors. */
export const REMOVAL_LOCK = 0x67697374;

export type DocumentFilter = { ids: string[] } | { keys: string[] } | { publishedBefore: Date };
interface Doomed {
  id: string;
  key: string;
  clusterId: string;
}

/**
 * Deletes a corpus's matching documents, stored or waiting in an import, unless `check` throws on seeing their ids and
 * keys. Returns how many.
 */
export function deleteDocuments(
  prisma: PrismaClient,
  corpusId: string,
  filter: DocumentFilter,
  check: (found: Record<"ids" | "keys", Set<string>>) => void,
) {
  return prisma.$transaction(async (tx) => {
    const corpus = await lockCorpus(tx, corpusId);
    const found = await findDoomed(tx, { corpusId, ...whereFor(filter) });
    const ids = found.map(({ id }) => id);
    const waiting = await findWaiting(
      tx,
      corpusId,
      "keys" in filter ? filter.keys : found.map(({ key }) => key),
      "publishedBefore" in filter ? filter.publishedBefore : undefined,
    );
    const keys = new Set([...found, ...waiting].map(({ key }) => key));
    check({ ids: new Set(ids), keys });
    await withdrawDocuments(tx, waiting, "the document was deleted before the import reached it");
    if (!corpus || found.length === 0) return keys.size;
    await removeDocuments(tx, ids);
    await deleteSummariesOf(tx, ids);
    await markChanged(tx, corpusId, unique(found.map(({ clusterId }) => clusterId)), timeOfChange(corpus));
    return keys.size;
  });
}

/** Returns how many documents went with it. */
export function deleteCorpus(prisma: PrismaClient, corpusId: string): Promise<number> {
  return prisma.$transaction(async (tx) => {
    await lockCorpus(tx, corpusId);
    const found = await findDoomed(tx, { corpusId });
    await removeDocuments(
      tx,
      found.map(({ id }) => id),
    );
    await tx.corpus.deleteMany({ where: { id: corpusId } });
    return found.length;
  });
}

/** Removes documents, their reviews, and their sentences' vectors but for those that another holds or that are kept. */
export async function removeDocuments(tx: Queryable, ids: string[], keptHashes = new Uint8Array()): Promise<void> {
  if (ids.length === 0) return;
  await beginRemoval(tx);
  // A write of their vectors that is under way ends first, so that the next statement sees it.
  await tx.$executeRaw`SELECT FROM "Document" WHERE id = ANY (${ids}::uuid[]) FOR UPDATE`;
  await tx.$executeRaw`
    WITH removed AS (
      DELETE FROM "Document" WHERE id = ANY (${ids}::uuid[])
    ), reviewed AS (
      DELETE FROM "Review" WHERE key IN (
        SELECT key FROM unnest(${ids}::uuid[]) gone (id) JOIN "Review" ON "documentIds" @> ARRAY[gone.id])
    ), freed AS (
      SELECT hash FROM "SentenceUse" WHERE "documentId" = ANY (${ids}::uuid[])
      EXCEPT SELECT hash FROM ${unpackHashes(keptHashes)} kept
    )
    DELETE FROM "Vector" v WHERE hash = ANY (ARRAY(SELECT hash FROM freed))
    AND NOT EXISTS (SELECT FROM "SentenceUse" u WHERE u.hash = v.hash AND u."documentId" <> ALL (${ids}::uuid[]))`;
}

/** Empties the vector cache, and returns how many it held. Unlike DELETE, TRUNCATE gives the files back at once. */
export function clearVectors(prisma: PrismaClient): Promise<number> {
  return prisma.$transaction(async (tx) => {
    await beginRemoval(tx);
    const count = await tx.vector.count();
    // While TRUNCATE waits for its lock, as it would behind a backup, every reader of the cache waits behind it.
    await tx.$executeRaw`SET LOCAL lock_timeout = '3s'`;
    await tx.$executeRaw`TRUNCATE "Vector"`;
    return count;
  });
}

/** Waits for other removals to end, and counts this one. */
async function beginRemoval(tx: Queryable): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Removals" (id, count) SELECT 1, 1 FROM pg_advisory_xact_lock(${REMOVAL_LOCK}::bigint)
    ON CONFLICT (id) DO UPDATE SET count = "Removals".count + 1`;
}

/** Rises whenever any process removes a document, or empties the cache. */
export async function countRemovals(db: Queryable): Promise<bigint> {
  const [row] = await db.$queryRaw<{ count: bigint }[]>`SELECT count FROM "Removals"`;
  return row?.count ?? 0n;
}

function findDoomed(tx: Queryable, where: Prisma.DocumentWhereInput): Promise<Doomed[]> {
  return tx.document.findMany({ where, select: { id: true, key: true, clusterId: true } });
}

function whereFor(filter: DocumentFilter): Prisma.DocumentWhereInput {
  if ("ids" in filter) return { id: { in: filter.ids } };
  return "keys" in filter ? { key: { in: filter.keys } } : { publishedAt: { lt: filter.publishedBefore } };
}
