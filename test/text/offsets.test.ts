import fc from "fast-check";
import { expect, it } from "vitest";
import { splitSentences } from "../../src/text/sentences/split.ts";
import { convertSpans } from "../../src/text/spans.ts";

it("counts an emoji in each unit", () => {
  const text = "🌧️ Rain fell. Roads closed.";
  const startOfSecond = (unit) => convertSpans(text, splitSentences(text, "en"), unit)[1].start;
  expect(["UTF16", "CODE_POINT", "UTF8"].map(startOfSecond)).toEqual([15, 14, 19]);
});

it("selects the same text in every unit", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "grapheme" })), (parts) => {
      const text = parts.join(". Then ");
      const spans = splitSentences(text, "en");
      const sentences = spans.map(({ start, end }) => text.slice(start, end));
      const byCodePoint = convertSpans(text, spans, "CODE_POINT").map(({ start, end }) =>
        [...text].slice(start, end).join(""),
      );
      const byByte = convertSpans(text, spans, "UTF8").map(({ start, end }) =>
        Buffer.from(text).toString("utf8", start, end),
      );
      expect(byCodePoint).toEqual(sentences);
      expect(byByte).toEqual(sentences);
    }),
  );
});
