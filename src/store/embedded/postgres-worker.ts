// PGlite blocks the thread that it runs on, so it has its own.
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";

export interface PostgresOrder {
  folder: string;
  socket: string;
}

const { folder, socket }: PostgresOrder = workerData;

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
