import { randomUUID } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** A path beside the target to write to and then rename. Clears away what a killed process left there. */
export async function scratchPathFor(target: string): Promise<string> {
  const folder = dirname(target);
  const prefix = `${basename(target)}.partial-`;
  for (const name of await readdir(folder)) {
    if (!name.startsWith(prefix)) continue;
    const left = await stat(join(folder, name)).catch(() => undefined);
    if (left && Date.now() - left.mtimeMs > ABANDONED_AFTER_MS)
      await rm(join(folder, name), { recursive: true, force: true });
  }
  return join(folder, prefix + randomUUID());
}
