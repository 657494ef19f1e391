import { existsSync } from "node:fs";
import type { Settings } from "../settings.ts";
import { isListening, socketsIn } from "../store/embedded/sockets.ts";

/** The private socket of the server that holds the embedded database, if one does. */
export async function findServer({ databaseUrl, dataDir }: Settings): Promise<string | undefined> {
  if (databaseUrl || !existsSync(dataDir)) return undefined;
  const { api } = socketsIn(dataDir);
  return (await isListening(api)) ? api : undefined;
}
