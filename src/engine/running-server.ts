import { existsSync } from "node:fs";
import { hasUnixSockets, isListening, socketsIn } from "../store/embedded/sockets.ts";
import type { Settings } from "./settings.ts";

/** The private socket of the server that holds the embedded database, if one does. */
export async function findServer({ databaseUrl, dataDir }: Settings): Promise<string | undefined> {
  if (databaseUrl || !hasUnixSockets() || !existsSync(dataDir)) return undefined;
  const { api } = socketsIn(dataDir);
  return (await isListening(api)) ? api : undefined;
}
