import crypto from "node:crypto";
import type { Vector } from "../lib/math.ts";
import { Prisma } from "./generated/client.ts";
import { unlessOutage } from "./outage.ts";
import type { Queryable } from "./rows.ts";

export interface VectorRow {
  /** From hashSentence. */
  hash: string;
  vector: Vector;
  truncated: boolean;
}

export interface NewVector extends VectorRow {
  /** Whether the sentence was read from a stored document, which may have been deleted since. */
  isStored?: boolean;
}

export interface VectorOwner {
  fingerprint: string;
  name: string;
  dimensions: number;
}

/** A row's key, header and index entries, and its share of the space that is left over in a page. */
const ROW_OVERHEAD = 640;

export const HASH_BYTES = 32;

/** The key of a normalized sentence, in hexadecimal. */
export function hashSentence(text: string): string {
  return crypto.hash("sha256", text);
}

/** A table of the hashes that stand end to end in `packed`, with the place of each from 0. */
export function unpackHashes(packed: Uint8Array): Prisma.Sql {
  return Prisma.sql`(
    SELECT substring(${packed}::bytea FROM place * ${HASH_BYTES}::int + 1 FOR ${HASH_BYTES}::int) AS hash, place
    FROM generate_series(0, ${packed.length / HASH_BYTES}::int - 1) place)`;
}

/** In an outage it finds none, since any vector can be computed again. */
export async function readVectors(db: Queryable, fingerprint: string, hashes: string[]): Promise<VectorRow[]> {
  const reading = db.$queryRaw<{ hash: string; floats: Uint8Array; truncated: boolean }[]>`
    SELECT encode(hash, 'hex') AS hash, floats, truncated FROM "Vector"
    WHERE hash = ANY (ARRAY(SELECT decode(hex, 'hex') FROM unnest(${hashes}::text[]) hex)) AND fingerprint = ${fingerprint}`;
  return (await unlessOutage(reading, [])).map(({ hash, floats, truncated }) => ({
    hash,
    truncated,
    vector: new Float32Array(Uint8Array.from(floats).buffer),
  }));
}

/**
 * Writes any number of vectors in one statement, which also evicts the oldest ones past the size limit. They travel as
 * one binary value, since a statement takes at most 32,767 values and an array of them would go as text. In an outage
 * it writes none.
 *
 * A stored sentence's vector is written only while a document holds it, and the hashes of those are returned. The
 * document is locked meanwhile, so its removal either has begun, and shows here, or waits and then finds the vector.
 * The look-up's ORDER BY keeps it on the indexes while the tables have no statistics.
 */
export async function writeVectors(
  db: Queryable,
  owner: VectorOwner,
  rows: NewVector[],
  limitBytes: number,
): Promise<string[]> {
  // In one order, so that two writers of the same sentences cannot deadlock.
  const sorted = rows.toSorted((a, b) => (a.hash < b.hash ? -1 : 1));
  const floats = Buffer.concat(
    sorted.map(({ vector }) => new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength)),
  );
  const width = owner.dimensions * Float32Array.BYTES_PER_ELEMENT;
  const stored = rows.filter(({ isStored }) => isStored).map(({ hash }) => hash);
  const writing = db.$queryRaw<{ hex: string }[]>`
    WITH owner AS (
      INSERT INTO "Encoder" (fingerprint, name, dimensions) VALUES (${owner.fingerprint}, ${owner.name}, ${owner.dimensions})
      ON CONFLICT DO NOTHING
    ), marked AS (
      UPDATE "Encoder" SET "hasVectors" = true WHERE fingerprint = ${owner.fingerprint} AND NOT "hasVectors"
    ), held AS (
      SELECT hex FROM unnest(${stored}::text[]) hex, LATERAL (
        SELECT FROM "Document" WHERE id = (
          SELECT "documentId" FROM "SentenceUse" WHERE hash = decode(hex, 'hex') ORDER BY "documentId" LIMIT 1)
        FOR KEY SHARE SKIP LOCKED
      ) holder
    ), written AS (
      INSERT INTO "Vector" (hash, fingerprint, floats, truncated)
      SELECT decode(hex, 'hex'), ${owner.fingerprint},
        substring(${floats}::bytea FROM (place::int - 1) * ${width}::int + 1 FOR ${width}::int), truncated
      FROM unnest(${sorted.map(({ hash }) => hash)}::text[], ${sorted.map(({ truncated }) => truncated)}::boolean[])
        WITH ORDINALITY AS given (hex, truncated, place)
      WHERE hex NOT IN (SELECT unnest(${stored}::text[]) EXCEPT SELECT hex FROM held)
      ON CONFLICT DO NOTHING
      RETURNING serial
    ), room AS (
      SELECT ${Math.floor(limitBytes)}::bigint / (greatest(max(dimensions) * 4, ${width}::int) + ${ROW_OVERHEAD}::int) AS rows
      FROM "Encoder" WHERE "hasVectors"
    ), evicted AS (
      DELETE FROM "Vector" WHERE serial = ANY (ARRAY(
        SELECT serial FROM "Vector" WHERE serial <= (SELECT max(serial) - (SELECT rows FROM room) FROM written)
        ORDER BY serial FOR UPDATE SKIP LOCKED
      ))
    )
    SELECT hex FROM held`;
  return (await unlessOutage(writing, [])).map(({ hex }) => hex);
}
