import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { keptIn } from "../../src/evaluate/questions.ts";
import { shareGraphsWith } from "../support/commands.ts";
import { linesFile, REFERENCES } from "../support/evaluation.ts";
import { readExample } from "../support/examples.ts";
import { temporaryFolder, withEmptyDatabase } from "../support/folders.ts";

const dataDir = withEmptyDatabase(temporaryFolder());
shareGraphsWith(dataDir);
const env = { ...process.env, DATABASE_URL: "", GISTQL_DATA_DIR: dataDir };
const gistql = (...args) => promisify(execFile)(process.execPath, ["dist/cli/main.js", "eval", ...args], { env });

const documents = [readExample("en/bus-report")];
const survey = { documents, query: "Who handed out the survey?", answers: ["parish clerks"] };

it.each([
  ["It opened in 1993.", ["1993"], 1],
  ["It has 19934 seats.", ["1993"], 0],
  ["By G. Stanley Hall.", ["Freud", "g stanley hall"], 1],
  ["黑豹队只丢了308分。", ["308分"], 1],
  ["No one came.", ["no"], null],
  ["No one came.", [], null],
])("looks in %j for %j", (context, answers, answer) => {
  expect(keptIn(context, { answers, supporting: [] })).toEqual({ answer, support: null });
});

it("wants every supporting sentence, though not its connective", () => {
  const supporting = ["However, the wall held.", "The river rose."];
  expect(keptIn("The river rose. The wall held.", { answers: [], supporting }).support).toBe(1);
  expect(keptIn("The wall held.", { answers: [], supporting }).support).toBe(0);
});

it("reports the share of answers kept, and of questions unmatched", async () => {
  const path = linesFile([
    survey,
    { ...survey, answers: "the bishop" },
    { documents, query: "What is the boiling point of mercury?", answers: [] },
  ]);
  const json = join(temporaryFolder(), "kept.json");
  const { stdout } = await gistql(path, "--words", "40", "--json", json);
  expect(stdout).toMatch(/\nCOVERAGE +50.0% +- +33.3% +\d+\n/);
  const { systems } = JSON.parse(readFileSync(json, "utf8")).files[0];
  expect(systems.map(({ name }) => name)).toEqual(["COVERAGE", "NO_RERANK", "LEXICAL_COVERAGE", "BM25"]);
  for (const { answer, words } of systems) expect([answer, words <= 40]).toEqual([0.5, true]);
});

it.each([
  [[survey, { documents, answers: ["x"] }], [], /line 2.*query/],
  [[survey], ["--html", "report.html"], /--html: does not apply to question sets/],
  [[survey], [REFERENCES], /need a run each/],
  [[survey], ["--skip", "1"], /leaves no question/],
])("refuses a question set that it cannot score: %#", async (rows, flags, message) => {
  await expect(gistql(linesFile(rows), ...flags)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
