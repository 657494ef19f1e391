// PGlite blocks the thread that it runs on, so it has its own.
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";

export interface PostgresOrder {
  folder: string;
  socket: string;
}

const { folder, socket }: PostgresOrder = workerData;

if (!existsSync(folder)) {
  // Under another name until it is whole, so that an interrupted first start leaves nothing broken.
  const draft = `${folder}.partial`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  await (await PGlite.create(draft)).close();
  renameSync(draft, folder);
}

const db = await PGlite.create(folder);
// The pool has one connection, but may open its next before the server has seen the last one close.
const server = new PGLiteSocketServer({ db, path: socket, maxConnections: 2 });
await server.start();

parentPort?.once("message", async () => {
  await server.stop();
  await db.close();
  parentPort?.postMessage("stopped");
});
parentPort?.postMessage("started");
