// PGlite blocks the thread that it runs on, so it has its own.
import { rmSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { openPGlite } from "./open-pglite.ts";
import type { PostgresOrder, Report } from "./postgres-thread.ts";

const { folder, socket }: PostgresOrder = workerData;
const report = (message: Report) => parentPort?.postMessage(message);

const db = await openPGlite(folder, (crash) => {
  report({ crash });
  return process.exit();
});
rmSync(socket, { force: true });
// The pool has one connection, but may open its next before the server has seen the last one close.
const server = new PGLiteSocketServer({ db, path: socket, maxConnections: 2 });
await server.start();

parentPort?.once("message", async () => {
  await server.stop();
  await db.close();
  process.exit();
});
report("started");
