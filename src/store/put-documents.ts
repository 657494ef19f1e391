import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { batchesOf, range, unique } from "../lib/collections.ts";
import { catalogOf } from "./catalog.ts";
import { ensureCorpus, timeOfChange } from "./corpora.ts";
import { withdrawOutdated } from "./jobs/items.ts";
import { removeDocuments } from "./remove-documents.ts";
import type { CorpusRow, DocumentRow, PrismaClient, Queryable } from "./rows.ts";
import { insertChunks } from "./search/chunks.ts";
import { markChanged } from "./statistics.ts";
import { deleteMisquotingSummaries } from "./summaries.ts";
import { HASH_BYTES, unpackHashes } from "./vectors.ts";

export interface DocumentDraft extends Omit<DocumentRow, "id" | "corpusId" | "clusterId" | "publishedAt"> {
  clusterKey: string;
  publishedAt: Date | null;
  /** In place of the present, if it is undated and new. */
  defaultTime?: Date;
  /** Of its sentences and its title, end to end. As strings, a million of them would take several times the room. */
  hashes: Uint8Array;
  /** For the full-text index. */
  chunks: string[];
}

/** A statement's values are copied several times on their way, so each statement takes only so much. */
const CHARACTERS_AT_ONCE = 1_000_000;
const HASHES_AT_ONCE = 10_000;

/** Stores documents, all or none, in a corpus that is created if it is new. */
export function putDocuments(prisma: PrismaClient, corpusName: string, encoderIfNew: string, drafts: DocumentDraft[]) {
  return prisma.$transaction(async (tx) => putInCorpus(tx, await ensureCorpus(tx, corpusName, encoderIfNew), drafts));
}

/**
 * Stores documents with distinct keys in a locked corpus, and marks their clusters pending. One that is already there
 * unchanged is left alone, so a retry changes nothing. The rows come back in the order of the drafts. For an
 * import, `requestedAt` is when it began.
 */
export async function putInCorpus(tx: Queryable, corpus: CorpusRow, drafts: DocumentDraft[], requestedAt?: Date) {
  const time = timeOfChange(corpus);
  const keys = drafts.map(({ key }) => key);
  await withdrawOutdated(tx, corpus.id, keys, requestedAt ?? time);
  const clusterIds = await ensureClusters(tx, corpus.id, unique(drafts.map(({ clusterKey }) => clusterKey)), time);
  const stored = await catalogOf(tx).documentsByKey(keys.map((key) => ({ corpusId: corpus.id, key })));
  const storedByKey = new Map(stored.map((row) => [row.key, row]));

  // A cluster is ordered by time, so its undated documents are stored a millisecond apart, in the order given.
  const latest = new Map<string, number>();
  const nextTimeIn = (clusterKey: string) => {
    const previous = latest.get(clusterKey);
    const next = previous === undefined ? time.getTime() : previous + 1;
    latest.set(clusterKey, next);
    return new Date(next);
  };
  const entries = drafts.map(({ clusterKey, publishedAt, defaultTime, hashes, chunks, ...content }) => {
    const old = storedByKey.get(content.key);
    const row: DocumentRow = {
      ...content,
      id: old?.id ?? randomUUID(),
      corpusId: corpus.id,
      clusterId: clusterIds[clusterKey],
      publishedAt: publishedAt ?? old?.publishedAt ?? defaultTime ?? nextTimeIn(clusterKey),
    };
    return { row, old, hashes, chunks };
  });
  const changes = entries.filter(({ row, old }) => !isDeepStrictEqual(row, { ...old }));
  const replaced = changes.flatMap(({ old }) => old ?? []);
  if (changes.length > 0) {
    const rows = changes.map(({ row }) => row);
    if (replaced.length > 0) {
      const ids = replaced.map(({ id }) => id);
      await removeDocuments(tx, ids, Buffer.concat(changes.map(({ hashes }) => hashes)));
    }
    await deleteMisquotingSummaries(
      tx,
      changes.flatMap(({ row, old }) => (old && old.text !== row.text ? row : [])),
    );
    await insertDocuments(tx, rows);
    await insertUses(tx, changes);
    await insertChunks(
      tx,
      corpus.id,
      changes.map(({ row: { id }, chunks }) => ({ id, chunks })),
    );
    const clusters = unique([...rows, ...replaced].map(({ clusterId }) => clusterId));
    await markChanged(tx, corpus.id, clusters, new Date(Math.max(time.getTime(), ...latest.values())));
  }
  return { corpus, documents: entries.map(({ row }) => row), replaced: replaced.length };
}

/** As JSON, since Prisma's createMany takes hundreds of bytes of memory for each number in `spans`. */
async function insertDocuments(tx: Queryable, rows: DocumentRow[]): Promise<void> {
  for (const batch of batchesOf(rows, ({ text }) => text.length, CHARACTERS_AT_ONCE)) {
    await tx.$executeRaw`
      INSERT INTO "Document" SELECT * FROM json_populate_recordset(NULL::"Document", ${JSON.stringify(batch)}::json)`;
  }
}

async function insertUses(tx: Queryable, documents: { row: DocumentRow; hashes: Uint8Array }[]): Promise<void> {
  const limit = HASHES_AT_ONCE * HASH_BYTES;
  const parts = documents.flatMap(({ row: { id }, hashes }) =>
    range(Math.ceil(hashes.length / limit)).map((at) => ({
      id,
      hashes: hashes.subarray(at * limit, (at + 1) * limit),
    })),
  );
  for (const batch of batchesOf(parts, ({ hashes }) => hashes.length, limit)) {
    const holders = batch.flatMap(({ id, hashes }) => new Array<string>(hashes.length / HASH_BYTES).fill(id));
    await tx.$executeRaw`
      INSERT INTO "SentenceUse" (hash, "documentId")
      SELECT hash, (${holders}::uuid[])[place + 1] FROM ${unpackHashes(Buffer.concat(batch.map(({ hashes }) => hashes)))} given
      ON CONFLICT DO NOTHING`;
  }
}

/** Their ids, by key. */
async function ensureClusters(
  tx: Queryable,
  corpusId: string,
  keys: string[],
  updatedAt: Date,
): Promise<Record<string, string>> {
  const data = keys.map((key) => ({ id: randomUUID(), corpusId, key, updatedAt }));
  await tx.cluster.createMany({ data, skipDuplicates: true });
  const clusters = await tx.cluster.findMany({
    where: { corpusId, key: { in: keys } },
    select: { id: true, key: true },
  });
  return Object.fromEntries(clusters.map(({ key, id }) => [key, id]));
}
