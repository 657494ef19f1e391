import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { temporaryFolder } from "../support/folders.ts";

const driftFrom = (schema) => spawnSync(process.execPath, ["scripts/schema-drift.mjs", schema], { encoding: "utf8" });

it("has migrations that match schema.prisma", () => {
  expect(driftFrom("prisma/schema.prisma")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("empty migration"),
  });
});

it("would notice a column that they lack", () => {
  const changed = join(temporaryFolder(), "schema.prisma");
  writeFileSync(
    changed,
    readFileSync("prisma/schema.prisma", "utf8").replace("model Corpus {", "model Corpus {\n  owner String?"),
  );
  expect(driftFrom(changed)).toMatchObject({ status: 2, stdout: expect.stringContaining('"owner"') });
});
