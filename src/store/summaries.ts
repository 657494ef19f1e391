import { Prisma } from "./generated/client.ts";
import type { Queryable, StoredSummaryRow } from "./rows.ts";

type Texts = Map<string, string>;

/** Those of the summaries whose cluster, documents and quotations all still exist. Their corpus must be locked. */
export async function withAllSources(tx: Queryable, summaries: StoredSummaryRow[]): Promise<StoredSummaryRow[]> {
  const quoted = summaries.flatMap(quotationsOf).map(({ documentId }) => documentId);
  const found = await tx.$queryRaw<{ id: string; text: string }[]>`
    SELECT id, CASE WHEN id = ANY (${quoted}::uuid[]) THEN text ELSE '' END AS text
    FROM "Document" WHERE id = ANY (${summaries.flatMap(({ documentIds }) => documentIds)}::uuid[])
    UNION ALL SELECT id, '' FROM "Cluster" WHERE id = ANY (${summaries.map(({ clusterId }) => clusterId)}::uuid[])`;
  const texts = textsById(found);
  return summaries.filter(
    (summary) => [summary.clusterId, ...summary.documentIds].every((id) => texts.has(id)) && !misquotes(summary, texts),
  );
}

/** Each replaces its cluster's earlier one, unless that came from a job that was asked for later. */
export async function putSummaries(tx: Queryable, summaries: StoredSummaryRow[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "StoredSummary" SELECT * FROM json_populate_recordset(NULL::"StoredSummary", ${JSON.stringify(summaries)}::json)
    ON CONFLICT ("clusterId") DO UPDATE SET "clusterUpdatedAt" = excluded."clusterUpdatedAt",
      "requestedAt" = excluded."requestedAt", "createdAt" = excluded."createdAt",
      "documentIds" = excluded."documentIds", content = excluded.content
    WHERE "StoredSummary"."requestedAt" <= excluded."requestedAt"`;
}

export async function deleteSummariesOf(tx: Queryable, documentIds: string[]): Promise<void> {
  await tx.$executeRaw`DELETE FROM "StoredSummary" WHERE ${isMadeFrom(documentIds)}`;
}

/** Deletes the summaries that quote a sentence which one of these replacements no longer has. */
export async function deleteMisquotingSummaries(tx: Queryable, documents: { id: string; text: string }[]) {
  if (documents.length === 0) return;
  const texts = textsById(documents);
  const summaries = await tx.$queryRaw<Pick<StoredSummaryRow, "clusterId" | "content">[]>`
    SELECT "clusterId", content FROM "StoredSummary" WHERE ${isMadeFrom([...texts.keys()])}`;
  const doomed = summaries.filter((summary) => misquotes(summary, texts)).map(({ clusterId }) => clusterId);
  if (doomed.length > 0) await tx.storedSummary.deleteMany({ where: { clusterId: { in: doomed } } });
}

function isMadeFrom(documentIds: string[]): Prisma.Sql {
  return Prisma.sql`"clusterId" IN (
    SELECT "clusterId" FROM unnest(${documentIds}::uuid[]) source (id) JOIN "StoredSummary" ON "documentIds" @> ARRAY[source.id])`;
}

/** Quotations from a document that is not in `texts` are not checked. */
function misquotes(summary: Pick<StoredSummaryRow, "content">, texts: Texts): boolean {
  return quotationsOf(summary).some(({ documentId, text }) => texts.get(documentId)?.includes(text) === false);
}

function quotationsOf({ content }: Pick<StoredSummaryRow, "content">): { documentId: string; text: string }[] {
  const { sentences, leadIns = [] } = JSON.parse(content);
  return [...sentences, ...leadIns];
}

function textsById(rows: { id: string; text: string }[]): Texts {
  return new Map(rows.map(({ id, text }) => [id, text]));
}
