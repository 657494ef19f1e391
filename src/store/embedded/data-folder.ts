import { once } from "node:events";
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Pool } from "pg";
import { messageOf } from "../../lib/errors.ts";
import { packageFile } from "../../lib/package-file.ts";

/** Of the Postgres inside PGlite, which reads the files of no other. */
const POSTGRES_MAJOR = "19";

/** Creates the database's folder, or checks that this Postgres can read the one that is there. */
export async function ensureDataFolder(folder: string): Promise<void> {
  if (!existsSync(folder)) await create(folder);
  const major = readFileSync(join(folder, "PG_VERSION"), "utf8").trim();
  if (major === POSTGRES_MAJOR) return;
  throw new Error(
    `its files are those of Postgres ${major}, and this gistql has Postgres ${POSTGRES_MAJOR}. Run \`gistql corpus export\` ` +
      "with the gistql that wrote them, and `gistql corpus add` with this one and another GISTQL_DATA_DIR",
  );
}

/** Under another name until it is whole and on the disk, so that an interrupted first start leaves nothing broken. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.partial`;
  const discard = () => rmSync(draft, { recursive: true, force: true });
  discard();
  mkdirSync(draft, { mode: 0o700 });
  try {
    const worker = new Worker(packageFile("dist/store/embedded/create-worker.js"), { workerData: draft, execArgv: [] });
    await once(worker, "message");
    await worker.terminate();
    for (const name of [...readdirSync(draft, { recursive: true, encoding: "utf8" }), "."]) sync(join(draft, name));
    renameSync(draft, folder);
    sync(dirname(folder));
  } finally {
    discard();
  }
}

function sync(path: string): void {
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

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
