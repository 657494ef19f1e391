import { GistqlError, messageOf } from "../errors.ts";
import type { Database, DatabaseSettings } from "./connect.ts";
import { type EmbeddedDatabase, launchEmbeddedDatabase } from "./embedded/embedded-database.ts";
import { ServedElsewhere } from "./embedded/ownership.ts";

export type { Database };

/** Connects to Postgres, or starts the embedded one, and brings its tables up to date. */
export async function openDatabase(settings: DatabaseSettings, onNotice: (text: string) => void): Promise<Database> {
  const { databaseUrl, dataDir } = settings;
  let embedded: EmbeddedDatabase | undefined;
  try {
    if (!databaseUrl) embedded = await launchEmbeddedDatabase(dataDir, onNotice);
    // Prisma loads on this thread while Postgres starts on its own.
    const [{ connect }] = await Promise.all([import("./connect.ts"), embedded?.thread.started]);
    return await connect(settings, embedded, onNotice);
  } catch (error) {
    await embedded?.stop();
    if (error instanceof ServedElsewhere) throw error;
    const place = databaseUrl ? "at DATABASE_URL" : `in ${dataDir}`;
    throw new GistqlError("DATABASE_UNAVAILABLE", `Cannot use the database ${place}: ${messageOf(error)}`);
  }
}
