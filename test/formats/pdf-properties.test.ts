import fc from "fast-check";
import { expect, it } from "vitest";
import { range } from "../../src/lib/collections.ts";
import { createUnnumberer } from "../../src/text/formats/pdf/furniture.ts";
import { linesOf } from "../../src/text/formats/pdf/lines.ts";
import { contentOf } from "../../src/text/formats/pdf/read-pdf.ts";
import { visibleItems } from "../../src/text/formats/pdf/visible.ts";
import { extract } from "./samples.ts";
import { pdfOf, wrap } from "./write-files.mjs";

// Among them are the words and signs by which captions, keywords, formulas and notes are known.
const WORDS =
  "the river rose will fill all little mills and homes of a town, police said that table figure keywords source: 1 2 45 4455 3.5% (n = 12) x + y".split(
    " ",
  );
const sentence = fc
  .tuple(
    fc.constantFrom("The clerk said that", "Table 2 shows that the", "Keywords are what the", "12 crews saw that the"),
    fc.array(fc.constantFrom(...WORDS), { minLength: 3, maxLength: 25 }),
  )
  .map(([opening, words]) => `${opening} ${words.join(" ")}.`);
const paragraphs = fc.array(
  fc.array(sentence, { minLength: 1, maxLength: 5 }).map((sentences) => sentences.join(" ")),
  { minLength: 1, maxLength: 6 },
);
const layout = fc.record({
  width: fc.integer({ min: 40, max: 75 }),
  size: fc.integer({ min: 8, max: 11 }),
  leading: fc.constantFrom(1.15, 1.4, 2),
  font: fc.constantFrom("F", "Courier"),
  indent: fc.constantFrom(0, 18),
  isNumbered: fc.boolean(),
  copies: fc.constantFrom([0], [0, 0.3]),
});

it("loses nothing of plain paragraphs, and adds nothing, however they are set", async () => {
  await fc.assert(
    fc.asyncProperty(paragraphs, layout, async (texts, { width, size, leading, font, indent, isNumbered, copies }) => {
      const lines = texts.flatMap((text) =>
        wrap(text, width).map((line, at) => ({ text: line, x: at ? 72 : 72 + indent })),
      );
      const pages = range(Math.ceil(lines.length / 30)).map((page) =>
        lines.slice(30 * page, 30 * page + 30).flatMap(({ text, x }, at) => {
          const style = { y: 740 - at * size * leading, size, font };
          const number = isNumbered && lines.length > 2 ? [{ ...style, text: String(30 * page + at + 1), x: 42 }] : [];
          return [...number, ...copies.map((shift) => ({ ...style, text, x: x + shift }))];
        }),
      );
      const { text } = await extract("PDF", pdfOf(pages));
      expect(text.replaceAll("\n\n", " ")).toBe(texts.join(" "));
    }),
    { seed: 15, numRuns: 100 },
  );
});

/** How often the work reads a property of the objects that it was given. */
function countReads(work) {
  let reads = 0;
  const get = (target, key) => {
    reads++;
    return target[key];
  };
  work((object) => new Proxy(object, { get }));
  return reads;
}

const TEXTS = [
  "12",
  "1. Rain fell.",
  "Figure 1. Rain",
  "Keywords: rain",
  "x = y",
  "and the rain fell on the town",
  "Quay",
];
const piece = fc.record({
  text: fc.constantFrom(...TEXTS),
  left: fc.constantFrom(20, 72, 200, 330),
  drop: fc.constantFrom(0, 0, 4, 12, 12, 30, -24),
  size: fc.constantFrom(7, 10),
  isMonospaced: fc.boolean(),
});

it("lays out one crowded page with work in proportion to its text", () => {
  const readsFor = (pattern, count) =>
    countReads((counted) => {
      let y = 0;
      const runs = range(count).map((at) => {
        const { drop, ...run } = pattern[at % pattern.length];
        y -= drop;
        const text = run.text === "12" ? String(at + 1) : run.text;
        return counted({ ...run, text, y, right: run.left + 4 * text.length, font: "F" });
      });
      const title = {
        text: "Rain fell on the town.",
        left: 72,
        right: 200,
        y: 5000,
        size: 10,
        font: "F",
        isMonospaced: false,
      };
      const lines = linesOf([title, ...createUnnumberer()(runs)], 1);
      const pictures = range(count).map((at) => counted([0, at, 100, at + 100]));
      contentOf([{ lines: lines.map((line) => counted({ ...line, cells: line.cells.map(counted) })), pictures }]);
    });
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 6 }), (pattern) => {
      // Sorting adds a logarithm.
      expect(readsFor(pattern, 960)).toBeLessThan(6 * readsFor(pattern, 240));
    }),
    { seed: 15, numRuns: 30 },
  );
});

it("finds what is seen with work in proportion to the glyphs and shapes", () => {
  const readsFor = ({ step, ink, isPicture }, count) =>
    countReads((counted) => {
      const glyphs = range(count).map((at) =>
        counted({
          text: "a",
          x: at * step,
          y: 0,
          dx: 5,
          dy: 0,
          size: 10,
          colour: "#000000",
          ink: at % 2 ? ink : "painted",
          depth: at,
        }),
      );
      const items = glyphs.map(({ x }) =>
        counted({ str: "a", dir: "ltr", transform: [10, 0, 0, 10, x, 0], width: 5, height: 10, fontName: "F" }),
      );
      const shapes = range(count).map((at) => counted({ box: [at, 50, at + 9, 59], isPicture, colour: "#ff0000" }));
      visibleItems(items, { glyphs, shapes });
    });
  const page = fc.record({
    step: fc.constantFrom(0, 0.01, 6),
    ink: fc.constantFrom("painted", "none", "withheld"),
    isPicture: fc.boolean(),
  });
  fc.assert(
    fc.property(page, (drawn) => {
      expect(readsFor(drawn, 1800)).toBeLessThan(3.5 * readsFor(drawn, 600));
    }),
    { seed: 15, numRuns: 10 },
  );
});
