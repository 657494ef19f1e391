// Creating an embedded database takes seconds, so a run creates one, and the tests copy it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureDataFolder } from "../../src/store/embedded/data-folder.ts";

export default async function setUp(project) {
  // It would outrank the DATABASE_URL that the tests set, and lead them to a real database.
  delete process.env.GISTQL_DATABASE_URL;
  const folder = mkdtempSync(join(tmpdir(), "gistql-test-"));
  await ensureDataFolder(join(folder, "postgres"));
  project.provide("emptyDataDir", folder);
  return () => rmSync(folder, { recursive: true });
}
