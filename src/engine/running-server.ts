import { existsSync } from "node:fs";
import { hasUnixSockets, socketsIn } from "../store/embedded/sockets.ts";
import type { Settings } from "./settings.ts";

export { ServedElsewhere } from "../store/embedded/sockets.ts";

/** The private socket of the server that holds the embedded database. A server that was killed leaves it behind. */
export function findServer({ databaseUrl, dataDir }: Settings): string | undefined {
  if (databaseUrl || !hasUnixSockets() || !existsSync(dataDir)) return undefined;
  try {
    const { api } = socketsIn(dataDir);
    return existsSync(api) ? api : undefined;
  } catch {
    // Opening the database says what is wrong with the folder.
    return undefined;
  }
}
