// Creating a database takes hundreds of megabytes. They go back when this thread ends.
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import type { PostgresOrder } from "./postgres-worker.ts";

const { folder }: PostgresOrder = workerData;

// Under another name until it is whole, so that an interrupted first start leaves nothing broken.
const draft = `${folder}.partial`;
rmSync(draft, { recursive: true, force: true });
mkdirSync(draft, { mode: 0o700 });
await (await PGlite.create(draft)).close();
renameSync(draft, folder);
parentPort?.postMessage("created");
