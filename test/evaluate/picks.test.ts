import { expect, it } from "vitest";
import { withoutSentences } from "../../src/evaluate/experiments/deletion.ts";
import { shiftsOf } from "../../src/evaluate/experiments/leave-one-out.ts";
import { createScorer } from "../../src/evaluate/rouge.ts";
import { oracle, pickUnder } from "../../src/evaluate/trial.ts";
import { analyze } from "../../src/summarize/analysis/analysis.ts";
import { expectNear } from "../support/assertions.ts";

const sentences = [
  "Breaking news.",
  "The weather had been calm all week.",
  "Nobody was hurt.",
  "The ferry sank on Monday night.",
  "THE FERRY SANK ON MONDAY NIGHT!",
];
const analysis = analyze({ documents: [{ title: "", language: "en", sentences }] });
const scorer = createScorer([["The ferry sank on Monday.", "Nobody was hurt."]], "en");

it.each([
  ["sentences", 1, [3]],
  ["sentences", 4, [3, 2]],
  ["words", 8, [3]],
  ["words", 5, [2]],
  ["words", 1, [3]],
])("the oracle's picks under %s %i are %j", (unit, amount, picks) => {
  expect(oracle(analysis, { unit, amount }, scorer)).toEqual(picks);
});

it("keeps a baseline from short sentences at equal length only", () => {
  expect(pickUnder(analysis, "LEAD", { protocol: { unit: "words", amount: 16 } }).picks).toEqual([1, 3]);
  expect(pickUnder(analysis, "LEAD", { protocol: { unit: "sentences", amount: 3 } }).picks).toEqual([0, 1, 2]);
});

it("cuts sentences and their vectors across documents", () => {
  const source = {
    documents: [
      { title: "A", sentences: ["a", "b"] },
      { title: "B", sentences: ["c", "d"] },
    ],
    vectors: [0, 1, 2, 3],
  };
  expect(withoutSentences(source, [2, 1])).toEqual({
    documents: [
      { title: "A", sentences: ["a"] },
      { title: "B", sentences: ["d"] },
    ],
    vectors: [0, 3],
  });
});

it("measures how far the mean moves without each vector", () => {
  const [east, north] = [Float32Array.of(1, 0), Float32Array.of(0, 1)];
  // From (2/3, 1/3) to (1/2, 1/2), or to (1, 0).
  expectNear(shiftsOf([east, east, north]), [Math.SQRT2 / 6, Math.SQRT2 / 6, Math.SQRT2 / 3], 1e-9);
});
