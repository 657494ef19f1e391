import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, inject } from "vitest";

const made = [];
afterAll(() => {
  for (const folder of made) rmSync(folder, { recursive: true, force: true });
});

/** An empty folder that lasts until the test file ends. */
export function temporaryFolder() {
  made.push(mkdtempSync(join(tmpdir(), "gistql-test-")));
  return made.at(-1);
}

/** Puts an embedded database there, which has no tables yet. */
export function withEmptyDatabase(dataDir) {
  cpSync(inject("emptyDataDir"), dataDir, { recursive: true });
  return dataDir;
}
