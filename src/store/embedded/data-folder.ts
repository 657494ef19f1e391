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
} from "node:fs";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../package-file.ts";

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
