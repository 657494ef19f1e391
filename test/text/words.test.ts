import { expect, it } from "vitest";
import { normalize } from "../../src/text/normalize.ts";
import { countWords, scoringWords } from "../../src/text/words.ts";

it("scores runs of letters and digits, in lower case", () => {
  expect(scoringWords("Don't pay 1.250,5 for re\u00adpairs 🌧️!")).toEqual([
    "don",
    "t",
    "pay",
    "1",
    "250",
    "5",
    "for",
    "repairs",
  ]);
  expect(scoringWords(normalize("Bán nhà".normalize("NFD")))).toEqual(["bán", "nhà"]);
});

it("counts words as an editor does", () => {
  expect(countWords("Don't pay\n1.250,5 now.")).toBe(4);
});

it("finds the words of a script without spaces", () => {
  expect(scoringWords("東京では朝から強い雨が降っています。")).toEqual(expect.arrayContaining(["東京", "朝", "雨"]));
  expect(countWords("大阪は一日中晴れる見込みです。")).toBeGreaterThanOrEqual(5);
});

it("ignores Arabic's optional marks, and the width of digits", () => {
  expect(scoringWords("الجِسْـــر")).toEqual(["الجسر"]);
  expect(scoringWords("２０２４年")).toEqual(scoringWords("2024年"));
});

it.each([
  ["", 0],
  [" two  words ", 2],
  ["two\u00a0words", 2],
])("counts the words of %j", (text, count) => expect(countWords(text)).toBe(count));
