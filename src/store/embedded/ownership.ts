import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type Server } from "node:net";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { isListening, type Sockets } from "./sockets.ts";

/**
 * Makes this process the one owner of the embedded database, which has no lock of its own, unless another is. The claim
 * is a listening socket: unlike a lock file it ends at once with a killed owner, and never goes stale under a suspended one.
 */
export async function claimOwnership({ folder, owner, postgres, api }: Sockets): Promise<Server | undefined> {
  // The lock covers only the moment between finding the owner gone and taking its place.
  const unlock = await lock(folder, {
    lockfilePath: join(folder, "claim"),
    retries: { retries: 600, factor: 1, minTimeout: 50 },
  });
  try {
    if (await isListening(owner)) return undefined;
    for (const leftover of [owner, postgres, api]) rmSync(leftover, { force: true });
    const claim = createServer((connection) => connection.destroy());
    await once(claim.listen(owner), "listening");
    return claim;
  } finally {
    await unlock();
  }
}
