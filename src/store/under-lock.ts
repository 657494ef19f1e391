import type { Pool, PoolClient } from "pg";

/** Runs `work` in one transaction that holds an advisory lock, so that processes which start together take turns. */
export async function underLock(pool: Pool, lock: number, work: (client: PoolClient) => Promise<void>): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    await client.query(`SELECT pg_advisory_xact_lock(${lock})`);
    await work(client);
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK").catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}
