// Creating a database takes hundreds of megabytes. They go back when this thread ends.
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";

/** ENOSPC, as Emscripten numbers it. Its errors have no message. */
const NO_SPACE = 51;

try {
  await (await PGlite.create(workerData as string)).close();
} catch (error) {
  throw (error as { errno?: number }).errno === NO_SPACE ? new Error("No space left on device") : error;
}
parentPort?.postMessage("created");
