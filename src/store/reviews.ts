import { hash } from "node:crypto";
import { unlessOutage } from "./outage.ts";
import { REMOVAL_LOCK } from "./remove-documents.ts";
import type { PrismaClient } from "./rows.ts";

/** A stored document as the model was shown it. */
export interface ReviewedDocument {
  id: string;
  title: string | null;
  text: string;
}

export type ReviewCache = ReturnType<typeof reviewCacheOf>;

/** While the database is down, it finds nothing and keeps nothing. */
export function reviewCacheOf(prisma: PrismaClient) {
  return {
    find: async (key: string) => (await unlessOutage(prisma.review.findUnique({ where: { key } }), null))?.content,
    keep: (key: string, content: string, documents: ReviewedDocument[]) =>
      unlessOutage(putReview(prisma, key, content, documents), undefined),
  };
}

/**
 * Stores nothing if a document was deleted or replaced while the model was at work. Under the lock, a removal either
 * has committed, and shows here, or waits and then finds the review.
 */
function putReview(prisma: PrismaClient, key: string, content: string, documents: ReviewedDocument[]): Promise<void> {
  const ids = documents.map(({ id }) => id);
  const titles = documents.map(({ title }) => title ?? "");
  const digests = documents.map(({ text }) => hash("sha256", text));
  return prisma.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(${REMOVAL_LOCK}::bigint)`;
    await tx.$executeRaw`
      INSERT INTO "Review" (key, "documentIds", content) SELECT ${key}, ${ids}::uuid[], ${content}
      WHERE NOT EXISTS (
        SELECT FROM unnest(${ids}::uuid[], ${titles}::text[], ${digests}::text[]) AS shown (id, title, digest)
        LEFT JOIN "Document" d USING (id)
        WHERE d.id IS NULL OR coalesce(d.title, '') <> shown.title
          OR sha256(convert_to(d.text, 'UTF8')) <> decode(shown.digest, 'hex'))
      ON CONFLICT (key) DO NOTHING`;
  });
}
