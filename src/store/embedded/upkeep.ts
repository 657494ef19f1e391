import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Pool } from "pg";
import { messageOf } from "../../errors.ts";

const INTERVAL_MS = 15 * 60 * 1000;

/**
 * Does the work of Postgres's autovacuum and checkpointer, which PGlite lacks. A command is gone before any timer
 * fires, so the function that ends the schedule also catches up.
 */
export function scheduleUpkeep(pool: Pool, dataDir: string, onNotice: (text: string) => void): () => Promise<void> {
  const stamp = join(dataDir, "last-vacuum");
  const runIfDue = async () => {
    try {
      const last = statSync(stamp, { throwIfNoEntry: false });
      if (last && Date.now() - last.mtimeMs < INTERVAL_MS) return;
      writeFileSync(stamp, "");
      if (!last) return;
      await pool.query("VACUUM (ANALYZE)");
      await pool.query("CHECKPOINT");
    } catch (error) {
      onNotice(`Vacuuming the database failed: ${messageOf(error)}`);
    }
  };
  const timer = setInterval(runIfDue, INTERVAL_MS / 5).unref();
  return () => {
    clearInterval(timer);
    return runIfDue();
  };
}
