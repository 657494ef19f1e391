// Which fingerprint each name stands for at the encoder service, kept for the times when no replica answers.
import { groupBy } from "../lib/collections.ts";
import { unlessOutage } from "./outage.ts";
import type { Queryable } from "./rows.ts";
import type { VectorOwner } from "./vectors.ts";

interface Listed {
  place: number;
  model: unknown;
}

/** The models as they were last saved, in their order. In an outage it finds none. */
export async function readListedModels(db: Queryable): Promise<unknown[]> {
  const reading = db.$queryRaw<{ listing: string }[]>`SELECT listing FROM "Encoder" WHERE listing IS NOT NULL`;
  const listed = (await unlessOutage(reading, [])).flatMap(({ listing }): Listed[] => JSON.parse(listing));
  return listed.sort((a, b) => a.place - b.place).map(({ model }) => model);
}

/** Replaces the list. Rows are written in one order, so that two servers that save at once cannot deadlock. */
export async function saveListedModels(db: Queryable, models: readonly VectorOwner[]): Promise<void> {
  const listed = models.map((model, place) => ({ place, model }));
  // A copy of a model under another name has the same fingerprint, and so the same row.
  const copies = groupBy(listed, ({ model }) => model.fingerprint);
  const rows = [...copies.values()].map((group) => ({ ...group[0].model, listing: JSON.stringify(group) }));
  await db.$executeRaw`
    INSERT INTO "Encoder" (fingerprint, name, dimensions, listing, "hasVectors")
    SELECT DISTINCT ON (fingerprint) *, false FROM (
      SELECT * FROM json_to_recordset(${JSON.stringify(rows)}::json)
        AS given (fingerprint text, name text, dimensions int, listing text)
      UNION ALL SELECT fingerprint, name, dimensions, NULL FROM "Encoder" WHERE listing IS NOT NULL
    ) AS changed ORDER BY fingerprint, listing NULLS LAST
    ON CONFLICT (fingerprint) DO UPDATE SET listing = excluded.listing`;
}
