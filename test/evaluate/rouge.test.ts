import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { splitReference } from "../../src/evaluate/dataset.ts";
import { createScorer, VARIANTS } from "../../src/evaluate/rouge.ts";
import { mean } from "../../src/lib/math.ts";
import { expectNear } from "../support/assertions.ts";

const DATA = process.env.TEST_DATA_DIR;
const PYTHON = process.env.TEST_PYTHON ?? "python3";

/** Precision, recall and F1 of each variant. Only English is stemmed. */
function valuesOf({ summary, reference }, language = "und") {
  const rouge = createScorer([reference], language).score(summary);
  return VARIANTS.flatMap((variant) => [rouge[variant].precision, rouge[variant].recall, rouge[variant].f1]);
}
const zeros = new Array(12).fill(0);

// To renew the values, pass the file through test/support/rouge_peer.py.
it.each(JSON.parse(readFileSync("test/fixtures/rouge.json", "utf8")))("has rouge-score's values on pair %#", (pair) => {
  expectNear(valuesOf(pair), pair.plain, 1e-7);
  expectNear(valuesOf(pair, "en-GB"), pair.stemmed, 1e-7);
});

it.each([
  [["bán nhà"], ["bàn nhỏ"], "vi"],
  [["Cats nap."], ["Trains depart."], "en"],
  [[], ["Trains depart."], "en"],
  [["* * *"], ["Trains depart."], "en"],
  [["flooded homes"], ["floods home"], "vi"],
])("gives %j against %j nothing", (summary, reference, language) => {
  expect(valuesOf({ summary, reference }, language)).toEqual(zeros);
});

it("sees past case and Unicode form", () => {
  const pair = { summary: ["BÃO ĐỔ BỘ.".normalize("NFD")], reference: ["Bão đổ bộ"] };
  expect(valuesOf(pair, "vi")).toEqual(zeros.map(() => 1));
});

it("takes the mean over references, not the best", () => {
  const { rouge1, rougeLsum } = createScorer([["one two"], ["one three four five"]], "en").score(["one two"]);
  expect(rouge1).toEqual({ precision: 0.75, recall: 0.625, f1: (1 + 1 / 3) / 2 });
  expect(rougeLsum).toEqual(rouge1);
});

it("agrees with rouge-score on 200 real pairs", async ({ skip, annotate }) => {
  skip(!DATA, "set TEST_DATA_DIR to the folder of evaluation sets");
  skip(spawnSync(PYTHON, ["-c", "import rouge_score"]).status !== 0, `${PYTHON} lacks rouge-score; set TEST_PYTHON`);
  const pairs = ["multinews", "opinosis", "cnndm", "wcep-one-article"].flatMap((name) => asciiPairs(name).slice(0, 50));
  expect(pairs).toHaveLength(200);
  const scored = JSON.parse(execFileSync(PYTHON, ["test/support/rouge_peer.py"], { input: JSON.stringify(pairs) }));

  for (const pair of scored) expectNear(valuesOf(pair), pair.plain, 1e-7);
  const gaps = scored.map((pair) => valuesOf(pair, "en").map((value, at) => Math.abs(value - pair.stemmed[at])));
  const widest = Math.max(...zeros.map((_, at) => 100 * mean(gaps.map((gap) => gap[at]))));
  await annotate(`With stems, the widest mean gap is ${widest.toFixed(3)} points.`);
  expect(widest).toBeLessThan(0.3);
});

function asciiPairs(name) {
  const asciiSentences = (text) => splitReference(text, "en").filter((sentence) => /^[ -~]+$/.test(sentence));
  return readFileSync(join(DATA, `${name}.jsonl`), "utf8")
    .split("\n", 100)
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .map(({ documents, references }) => ({
      summary: asciiSentences(documents[0].text).slice(0, 5),
      reference: asciiSentences(references[0]),
    }))
    .filter(({ summary, reference }) => summary.length > 0 && reference.length > 0);
}
