import type { Database, DatabaseSettings } from "./connect.ts";
import { EmbeddedDatabase } from "./embedded/embedded-database.ts";
import { hasUnixSockets } from "./embedded/sockets.ts";
import { asOpeningFailure } from "./outage.ts";

export type { Database };

/** Connects to Postgres, or starts the embedded one, and brings its tables up to date. */
export async function openDatabase(settings: DatabaseSettings, onNotice: (text: string) => void): Promise<Database> {
  return whenReady(await startDatabase(settings, onNotice));
}

/** The same, but it waits neither for a server nor for another owner of the embedded database: `ready` does. */
export async function startDatabase(settings: DatabaseSettings, onNotice: (text: string) => void): Promise<Database> {
  let embedded: EmbeddedDatabase | undefined;
  let database: Database;
  try {
    if (!settings.databaseUrl && hasUnixSockets()) embedded = new EmbeddedDatabase(settings.dataDir, onNotice);
    await embedded?.tryLaunch();
    // Prisma loads on this thread while Postgres starts on its own.
    const [{ connect }] = await Promise.all([import("./connect.ts"), embedded?.thread?.started]);
    database = connect(settings, embedded, onNotice);
  } catch (error) {
    await embedded?.stop();
    throw asOpeningFailure(error, settings);
  }
  return embedded?.thread ? whenReady(database) : database;
}

async function whenReady(database: Database): Promise<Database> {
  await database.ready().catch(async (error) => {
    await database.close();
    throw error;
  });
  return database;
}
