import { createEngine, readSettings } from "../dist/engine/index.js";
import { withDatabase } from "./database.mjs";

/** Runs `work` on an engine in this process, with a new database. */
export function withEngine(work) {
  return withDatabase(async (url) => {
    const engine = createEngine(readSettings({ ...process.env, GISTQL_DATABASE_URL: url, GISTQL_DATA_DIR: ".cache" }));
    try {
      return await work(engine, url);
    } finally {
      await engine.close();
    }
  });
}
