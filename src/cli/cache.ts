import { print, withEngine } from "./terminal.ts";

export function clearCache(): Promise<void> {
  return withEngine(async ({ cache }) => {
    const deleted = await cache.clear();
    await print(`Deleted ${deleted} cached vector${deleted === 1 ? "" : "s"}.`);
  });
}
