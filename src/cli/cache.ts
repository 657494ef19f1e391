import { withClient } from "./client.ts";
import { print } from "./terminal.ts";

export function clearCache(): Promise<void> {
  return withClient(async (client) => {
    const { cacheClear } = await client<{ cacheClear: { deleted: number } }>("mutation { cacheClear { deleted } }");
    await print(`Deleted ${cacheClear.deleted} cached vector${cacheClear.deleted === 1 ? "" : "s"}.`);
  });
}
