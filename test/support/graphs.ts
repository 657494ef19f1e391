import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { GRAPH_DIR } from "./models.ts";

/** A command or the library finds graphs only in its data directory. */
export function shareGraphsWith(dataDir) {
  mkdirSync(dataDir, { recursive: true });
  mkdirSync(GRAPH_DIR, { recursive: true });
  symlinkSync(GRAPH_DIR, join(dataDir, "graphs"));
  return dataDir;
}
