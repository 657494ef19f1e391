import { linkSync } from "node:fs";
import { expect, it } from "vitest";
import { checkOutputs, planFrom } from "../../src/cli/eval.ts";
import { linesFile, REFERENCES } from "../support/evaluation.ts";

const good = { documents: [{ text: "Rain fell." }], references: ["Rain."] };

it("reads files as they come", async () => {
  const documents = [{ text: "Rain fell.", title: null, url: 5 }, { text: " " }, { text: null }, null, "It stopped."];
  const path = linesFile([
    `\ufeff${JSON.stringify({ id: 0, language: "EN ", documents, references: ["", "Rain.", null], split: "test" })}\r`,
    "\r",
    { language: "", documents: [{ text: "Mưa to.", language: "vi" }], references: "Mưa." },
  ]);
  expect((await planFrom([path], {})).files[0].entries).toEqual([
    {
      id: "0",
      line: `${path}, line 1`,
      documents: [
        { text: "Rain fell.", title: null, language: "en" },
        { text: "It stopped.", language: "en" },
      ],
      references: ["Rain."],
    },
    { id: "2", line: `${path}, line 3`, documents: [{ text: "Mưa to.", language: "vi" }], references: ["Mưa."] },
  ]);
});

it.each([
  ['{"documents": [', "is not JSON"],
  [[good], "expected one JSON object on each line"],
  [{ ...good, references: undefined }, "references: expected a list of reference summaries"],
  [{ ...good, references: [" "] }, "references: needs at least one summary"],
  [{ ...good, documents: "Rain fell." }, "documents: expected a list of documents"],
  [{ ...good, documents: [{ body: "Rain fell." }] }, "documents[0].text: Invalid input: expected string"],
  [{ ...good, documents: ["Rain.", "a\0b"] }, "documents[1].text: holds a NUL"],
  [{ ...good, language: "English" }, "language: expected a BCP 47 tag"],
  [{ ...good, id: {} }, "id: expected a string or a number"],
])("names the line and the cause in %j", async (row, cause) => {
  const path = linesFile([good, row]);
  await expect(planFrom([path], { first: "1" })).rejects.toThrow(`${path}, line 2: ${cause}`);
});

it("takes one value for all files or one for each, and skips before it counts", async () => {
  const { files } = await planFrom([REFERENCES, linesFile([good, good, good])], {
    words: "70,",
    skip: "1",
    first: "2,1",
  });
  expect(files.map(({ words, entries }) => [words, entries.map(({ id }) => id)])).toEqual([
    [70, ["library", "bakery"]],
    [undefined, ["2"]],
  ]);
});

it.each([
  [{ words: "70,250" }, "--words: expected one value, or one for each file"],
  [{ first: "0" }, "--first: expected a whole number of 1 or more"],
  [{ methods: "lead,llm" }, "--methods: expected all, or some of COVERAGE"],
  [{ experiments: "judge" }, "--experiments: expected all, or some of ablation"],
  [{ protocols: "sentences", words: "70" }, "--words: --protocols leaves that protocol out"],
  [{ system: ["mine"] }, "--system: expected NAME=FILE"],
  [{ system: ["LEAD=x.jsonl"] }, "--system: the name LEAD is taken"],
  [{ system: [`mine=${REFERENCES}`] }, "line 1: sentences: give exactly one of sentences and ranking"],
])("refuses the flags %j", async (flags, message) => {
  await expect(planFrom([REFERENCES], flags)).rejects.toThrow(message);
});

it("never writes over an input, under any of its names, or over its other output", async () => {
  const input = linesFile([good], "data.json");
  linkSync(input, `${input}.link`);
  const check = (json, html) => expect(checkOutputs({ "--json": json, "--html": html }, [input]));
  await check(`${input}.link`).rejects.toThrow("is already read or written");
  await check(`${input}.out`, `${input}.out`).rejects.toThrow("--html");
  await check(linesFile([good])).rejects.toThrow("looks like an input");
  await check(`${input}/report.json`).rejects.toThrow("cannot be written");
  await check(`${input}.out/new/results.json`, `${input}.html`).resolves.toBeUndefined();
});
