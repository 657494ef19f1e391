import { expect, it } from "vitest";
import { blocksOf, extract, fixture, report } from "./samples.ts";
import { column, pdfOf, wrap } from "./write-files.mjs";

const textOf = async (pages) => (await blocksOf("PDF", pdfOf(pages))).join(" | ");
const FLOOD =
  "The river rose through the night and by morning it had covered the market square and the lower part of the town, where about four hundred homes stood empty after the police had gone from door to door.";

it.each(["library-report.pdf", "library-report-columns.pdf"])(
  "gives back the text that %s was made from",
  async (name) => {
    expect((await extract("PDF", fixture(name))).text).toBe(report.trim());
  },
);

it("mends a broken word, but keeps the hyphen of a compound", async () => {
  const lines = [
    "A well-known \x01rm led the evacu-",
    "ation, and another well-",
    "known one helped the NATO-",
    "led crews in mid-",
    "March with the first-",
    "and second-day work.",
  ];
  expect(await textOf([column(lines)])).toBe(
    "A well-known firm led the evacuation, and another well-known one helped the NATO-led crews in mid-March with the first- and second-day work.",
  );
});

const [first, second] = [wrap(FLOOD, 60).slice(0, 2), wrap(FLOOD, 60).slice(2)];
const footed = (lines, text, size) => [...column(lines), { text, y: 60, size }];

it.each([
  [
    "heads and numbers",
    [first, second].map((lines, at) => [{ text: "Flood report", y: 750 }, ...footed(lines, `- ${at + 1} -`)]),
  ],
  [
    "heads that touch the text",
    [first, second].map((lines, at) => column(["Flood report", ...lines, `Trang ${at + 1}`])),
  ],
  ["a head on the second page alone", [column(first), [{ text: "Flood report", y: 750 }, ...column(second)]]],
  ["a footnote", [footed(first, "1 See the gauge at the weir.", 8), column(second)]],
  ["a table of contents", [column(["The flood . . . . . . . . 2"]), column(first), column(second)]],
])("carries a sentence over a page break with %s", async (_, pages) => {
  expect(await textOf(pages)).toBe(FLOOD);
});

it("keeps a title that the running head repeats, and sentences that differ only in a number", async () => {
  const pages = [1, 2, 3].map((day) => [
    day === 1 ? { text: "Pump log", y: 720, size: 16 } : { text: "Pump log", y: 760 },
    { text: `Pump ${day} was inspected.`, y: 690 },
  ]);
  expect(await textOf(pages)).toBe("Pump log | Pump 1 was inspected. Pump 2 was inspected. Pump 3 was inspected.");
});

it("reads two columns that are drawn row by row", async () => {
  const lines = wrap(FLOOD, 28);
  const [left, right] = [column(lines.slice(0, 4)), column(lines.slice(4), { x: 250 })];
  expect(await textOf([left.flatMap((line, at) => [line, right[at] ?? []].flat())])).toBe(FLOOD);
});

it("counts a page that has no text", async () => {
  const pages = [[], column(["Rain fell."]), [], column(["Roads closed."])];
  expect(await extract("PDF", pdfOf(pages))).toMatchObject({
    text: "Rain fell.\n\nRoads closed.",
    pages: [0, 0, 12, 12],
  });
});
