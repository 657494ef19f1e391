import { expect } from "vitest";
import { splitSentences } from "../../src/text/sentences/split.ts";

export const split = (text, language = "en") =>
  splitSentences(text, language).map(({ start, end }) => text.slice(start, end));

/** "|" marks each boundary that is expected. */
export function expectBoundaries(marked, language = "en") {
  const expected = marked.split("|").map((sentence) => sentence.trim());
  expect(split(marked.replaceAll("|", ""), language)).toEqual(expected);
}
