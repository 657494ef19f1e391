import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { useApi } from "../support/api.ts";
import { shareGraphsWith } from "../support/commands.ts";
import { linesFile, REFERENCES } from "../support/evaluation.ts";
import { temporaryFolder, withEmptyDatabase } from "../support/folders.ts";

const dataDir = withEmptyDatabase(temporaryFolder());
shareGraphsWith(dataDir);
useApi({ dataDir, databaseUrl: undefined });

const env = { ...process.env, DATABASE_URL: "", GISTQL_DATA_DIR: dataDir };
const gistql = (...args) => promisify(execFile)(process.execPath, ["dist/cli/main.js", "eval", ...args], { env });

it("writes the table, the JSON and the page while a server holds the database", async () => {
  const [json, html] = ["results.json", "report.html"].map((name) => join(temporaryFolder(), "new", name));
  const { stdout, stderr } = await gistql(
    REFERENCES,
    "--methods",
    "lead,coverage",
    "--judge",
    "none",
    "--json",
    json,
    "--html",
    html,
  );
  expect(stderr).toMatch(/A server holds the database[\s\S]*Scoring references.*4\/4 clusters/);
  const [lead] = JSON.parse(readFileSync(json, "utf8")).files[0].protocols[0].systems;
  const score = (100 * lead.rouge.rouge1.f1).toFixed(1);
  expect(stdout).toMatch(new RegExp(`^==> references <==.*\nLEAD +${score} `, "s"));
  expect(readFileSync(html, "utf8")).toContain(`LEAD</th><td>${score}</td>`);
});

it("exits with 2 on a bad line, and prints no table", async () => {
  const path = linesFile([{ documents: [] }]);
  await expect(gistql(path)).rejects.toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/^gistql: .*data.jsonl, line 1: references: /),
  });
});
