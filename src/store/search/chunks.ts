// Writing the full-text index. A document's chunks go with it, by their foreign key.
import { batchesOf } from "../../lib/collections.ts";
import { catalogOf } from "../catalog.ts";
import { Prisma } from "../generated/client.ts";
import type { DocumentRow, Queryable } from "../rows.ts";

const CHARACTERS_AT_ONCE = 250_000;
const DOCUMENTS_AT_ONCE = 200;

/** A chunk as the text of a tsvector, which Postgres takes as it is, without stemming it again. */
export function chunkOf(terms: string[], ofTitle: string[]): string {
  const isStressed = new Map(ofTitle.map((term) => [term, true]));
  for (const term of terms) isStressed.set(term, isStressed.has(term));
  return Array.from(isStressed, ([term, is]) => `${term}:${is ? "1A" : "1"}`).join(" ");
}

/** Each chunk holds its corpus's id as a term, so that one index finds both. No word has a hyphen. */
export async function insertChunks(tx: Queryable, corpusId: string, documents: { id: string; chunks: string[] }[]) {
  const rows = documents.flatMap(({ id, chunks }) => chunks.map((terms, place) => ({ id, place, terms })));
  for (const batch of batchesOf(rows, ({ terms }) => terms.length, CHARACTERS_AT_ONCE)) {
    await tx.$executeRaw`
      INSERT INTO "Chunk" ("documentId", place, terms)
      SELECT id, place, (terms || ' ' || ${corpusId}::text)::tsvector
      FROM json_to_recordset(${JSON.stringify(batch)}::json) AS given (id uuid, place int, terms text)`;
  }
}

/** Some documents that have no chunks yet, of a corpus or of some of its clusters. The first comes whatever its size. */
export async function nextUnindexed(db: Queryable, corpusId: string, clusterIds?: string[]): Promise<DocumentRow[]> {
  const isWanted = clusterIds
    ? Prisma.sql`"clusterId" = ANY (${clusterIds}::uuid[])`
    : Prisma.sql`u."corpusId" = ${corpusId}::uuid`;
  const waiting = await db.$queryRaw<{ id: string; size: number }[]>`
    SELECT id, octet_length(text) AS size FROM "Unindexed" u JOIN "Document" ON "documentId" = id
    WHERE ${isWanted} LIMIT ${DOCUMENTS_AT_ONCE}`;
  const [first] = batchesOf(waiting, ({ size }) => size, CHARACTERS_AT_ONCE);
  return first ? catalogOf(db).documentsById(first.map(({ id }) => id)) : [];
}

/** In a locked corpus. It leaves out a document that has been indexed, replaced or deleted since it was read. */
export async function indexLate(tx: Queryable, corpusId: string, documents: { id: string; chunks: string[] }[]) {
  const claimed = await tx.$queryRaw<{ id: string }[]>`
    DELETE FROM "Unindexed" WHERE "documentId" = ANY (${documents.map(({ id }) => id)}::uuid[])
    RETURNING "documentId" AS id`;
  const ids = new Set(claimed.map(({ id }) => id));
  await insertChunks(
    tx,
    corpusId,
    documents.filter(({ id }) => ids.has(id)),
  );
}

export function countUnindexed(db: Queryable, corpusId: string): Promise<number> {
  return db.unindexed.count({ where: { corpusId } });
}
