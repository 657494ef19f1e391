import { describe, expect, it } from "vitest";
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

it("reads three columns that are drawn row by row, on baselines of their own", async () => {
  const lines = wrap(FLOOD, 18);
  const columns = [0, 1, 2].map((at) => column(lines.slice(4 * at, 4 * at + 4), { x: 72 + 100 * at, y: 700 - 4 * at }));
  expect(await textOf([columns.flat().sort((a, b) => b.y - a.y)])).toBe(FLOOD);
});

it("counts a page that has no text", async () => {
  const pages = [[], column(["Rain fell."]), [], column(["Roads closed."])];
  expect(await extract("PDF", pdfOf(pages))).toMatchObject({
    text: "Rain fell.\n\nRoads closed.",
    pages: [0, 0, 12, 12],
  });
});

const PIER = "The harbour board voted on Tuesday to close the north pier for repairs. Engineers found that salt water";

it.each([
  ["caption.pdf", "take eleven months.\n\nFerries will use the south pier"],
  ["small-list.pdf", "1 September.\n\n2. Mooring fees rise by five percent.\n\n3. The night ferry is cancelled"],
  ["line-numbers.pdf", PIER],
  ["cjk-font.pdf", "市政府决定在2026年3月关闭老桥进行维修。工程师发现桥墩已经严重锈蚀。"],
  ["overprint.pdf", "Ferries will not sail from the north pier before 12 June."],
])("reads %s", async (name, passage) => {
  expect((await extract("PDF", fixture(name))).text).toContain(passage);
});

const flood = column(wrap(FLOOD, 90));
const SECRET = "We would accept 700 pounds.";
const secret = (style = {}) => ({ text: SECRET, y: 600, ...style });
const BOX = "60 590 300 30 re";
const picture = (box = "612 0 0 792 0 0") => `q ${box} cm /Picture Do Q`;

describe("what a reader sees", () => {
  it.each([
    ["neither filled nor stroked", [secret({ state: "3 Tr" })]],
    ["transparent", [secret({ state: "/Clear gs" })]],
    ["white on paper", [secret({ state: "1 g" })]],
    ["in the colour of its ground", [`q 0 0 1 rg ${BOX} f`, secret(), "Q"]],
    ["under a black box", [secret(), `${BOX} f`]],
    ["under a white box", [secret(), `q 1 g ${BOX} f Q`]],
    ["off the page", [secret({ x: 700 }), secret({ y: -30 })]],
    ["clipped away", [secret({ state: "0 0 50 50 re W n" })]],
    ["on a layer that is off", ["/OC /Off BDC", secret(), "EMC"]],
    ["too small to read", [secret({ size: 1 })]],
  ])("leaves out text that is %s", async (_, drawn) => {
    expect(await textOf([[...flood, ...drawn]])).toBe(FLOOD);
  });

  it.each([
    ["white on a dark box", [`${BOX} f`, secret({ state: "1 g" })]],
    ["white on a picture", [picture("300 0 0 100 60 550"), secret({ state: "1 g" })]],
    ["white on a round shape", ["0 550 m 0 700 400 700 400 550 c f", secret({ state: "1 g" })]],
    ["highlighted", [secret(), `q /Tint gs 1 1 0 rg ${BOX} f Q`]],
    ["underlined", [secret(), "72 598 200 1 re f"]],
    ["framed", [secret(), `${BOX} 62 592 296 26 re f*`]],
    ["in outline", [secret({ state: "1 g 1 Tr" })]],
    ["recognized in a scanned clipping", [picture("300 0 0 100 60 550"), secret({ state: "3 Tr" })]],
  ])("reads text that is %s", async (_, drawn) => {
    expect(await textOf([[...flood, ...drawn]])).toBe(`${FLOOD} | ${SECRET}`);
  });

  it.each([
    ["over its scan", [picture(), "3 Tr", ...flood]],
    ["under its scan", [...flood, picture()]],
    ["twice", [picture(), "3 Tr", ...flood, ...flood]],
  ])("reads an OCR layer that lies %s", async (_, page) => {
    expect(await textOf([page])).toBe(FLOOD);
  });

  it("does not take a page's background for a scan", async () => {
    expect(await textOf([[picture(), ...flood, secret({ state: "3 Tr" })]])).toBe(FLOOD);
  });

  it("cuts hidden words out of a line", async () => {
    const line = "BT /F 10 Tf 72 700 Td (The rent is ) Tj 1 g (9) Tj 0 g (850 pounds.) Tj 3 Tr ( Or 700.) Tj ET";
    expect(await textOf([[line]])).toMatch(/^The rent is +850 pounds\.$/);
  });

  const RENT = "All 4455 bills will be 45 pounds.";
  const shifted = (shifts) => shifts.map(([x, y]) => ({ text: RENT, x: 72 + x, y: 700 + y }));
  const letters = [...RENT].map((letter) => `(${letter}) 555 (${letter})`).join(" ");

  it.each([
    [
      "in place",
      shifted([
        [0, 0],
        [0, 0],
      ]),
    ],
    [
      "four times",
      shifted([
        [0, 0],
        [0.3, 0],
        [0, 0.3],
        [0.3, 0.3],
      ]),
    ],
    [
      "as a shadow",
      shifted([
        [1, -1],
        [0, 0],
      ]),
    ],
    ["letter by letter", [`BT /Courier 10 Tf 72 700 Td [${letters}] TJ ET`]],
  ])("reads once what is overprinted %s", async (_, page) => {
    expect(await textOf([page])).toBe(RENT);
  });
});

it.each([
  ["(It held 10) ^(6) =( cells.)", "It held 10⁶ cells."],
  ["(It held 10) ^(\\226) 6 Ts /Courier 7 Tf (12) Tj =( grams.)", "It held 10⁻¹² grams."],
  ["(It held 10) 4 Ts (6) Tj =( cells.)", "It held 10⁶ cells."],
  ["(It held 10) ^(2.5) =( or 2) ^(n+1) =( cells.)", "It held 10^2.5 or 2^(n+1) cells."],
  ["(It has 40 m) ^(2) =( or 3 miles) ^(2) =( of land.)", "It has 40 m² or 3 miles² of land."],
  ["(It opened on the 21) ^(st) =( day.)", "It opened on the 21st day."],
  ["(It cost 45.) ^(3\\2265) =( Few paid) ^(12) =( it.)", "It cost 45. Few paid it."],
  ["(Write 101) -2 Ts /F 7 Tf (2) Tj =( for five.)", "Write 101₂ for five."],
])("keeps the numbers in %s", async (marked, text) => {
  const shown = marked
    .replace(/^\(.*?\)/, "$& Tj")
    .replace(/\^(\(.*?\))/g, "4 Ts /F 7 Tf $1 Tj")
    .replace(/=(\(.*?\))/g, "0 Ts /F 10 Tf $1 Tj");
  expect(await textOf([[`BT /F 10 Tf 72 700 Td ${shown} ET`]])).toBe(text);
});

describe("small type", () => {
  const ITEMS = ["1. The pier closes in May.", "2. Fees rise by five percent."];

  it.each([
    ["ends the file", []],
    ["ends the page", [column(["and that was all."])]],
  ])("is a list where it follows the text and %s", async (_, more) => {
    const page = [...flood, { text: "The board decided that", y: 650 }, ...column(ITEMS, { y: 632, size: 8 })];
    expect(await textOf([page, ...more])).toContain(ITEMS.join(" | "));
  });

  it("is a quotation inside a sentence", async () => {
    const quotation = { text: "Nobody may moor here after dark", y: 636, size: 8, x: 90 };
    const page = [...flood, { text: "The sign says", y: 650 }, quotation, { text: "and few obey it.", y: 622 }];
    expect(await textOf([page])).toContain(quotation.text);
  });

  it("is a footnote below a list, where a mark points to it", async () => {
    const mark = "BT /F 10 Tf 72 650 Td (The board decided.) Tj 4 Ts /F 7 Tf (7) Tj 0 Ts ET";
    const page = [...flood, mark, ...column([...ITEMS, "7 See the minutes."], { y: 636, size: 8 })];
    expect(await textOf([page])).toBe([FLOOD, "The board decided.", ...ITEMS].join(" | "));
  });
});

describe("numbers in a margin", () => {
  const lines = wrap(FLOOD, 14);
  const counted = (x, { from = 1, every = 1, size = 10 } = {}) =>
    column(
      lines.map((_, at) => String(from + at)),
      { x, size },
    ).filter(({ text }) => Number(text) % every === 0);

  it.each([
    ["close to the text", column(lines).flatMap((line, at) => [counted(52)[at], line])],
    ["drawn first, in small type", [...counted(30, { from: 412, size: 6 }), ...column(lines)]],
    ["at every fifth line", [...column(lines), ...counted(50, { every: 5 })]],
    ["on the right", column(lines).flatMap((line, at) => [line, counted(160)[at]])],
    ["typed before the text", column(lines.map((text, at) => `${at + 1} ${text}`))],
  ])("are left out %s", async (_, page) => {
    expect(await textOf([page])).toBe(FLOOD);
  });

  it("are not the years of a chronicle", async () => {
    const events = column(["The pier was built.", "The ferry began to run.", "A storm closed the pier."], { x: 105 });
    const page = events.flatMap((line, at) => [{ text: String(1901 + at), y: line.y }, line]);
    expect(await textOf([page])).toMatch(/1901 The pier.*1902 The ferry.*1903 A storm/);
  });
});

describe("what is set apart from the prose", () => {
  const AFTER = "The water fell again on Friday.";
  const between = (drawn) => textOf([[...flood, ...drawn, { text: AFTER, y: 480 }]]);
  const apart = (texts, style = {}) => column(texts, { y: 630, ...style });
  /** A cell is its text, or its lines. */
  const table = (rows, xs = [72, 200, 330]) =>
    rows.flatMap((cells, row) => cells.flatMap((cell, at) => column([cell].flat(), { x: xs[at], y: 630 - 28 * row })));

  it.each([
    [
      "a caption of two lines",
      apart(["Fig. 2: The square at noon, seen from the church. The", "Town Hall is on the left."]),
    ],
    ["a caption under its label", apart(["Table 3", "Homes Flooded in Each Street"])],
    [
      "a caption in Spanish, with its source",
      [...apart(["Figura 1. La plaza."]), ...apart(["Fuente: el archivo."], { y: 600 })],
    ],
    [
      "small type under a picture",
      [picture("300 0 0 90 72 560"), ...apart(["The square at noon."], { y: 548, size: 8 })],
    ],
    ["keywords", apart(["Keywords: floods, rivers, market towns, evacuation."])],
    ["keywords under their label", apart(["Index Terms", "floods; rivers; market towns"])],
    ["a formula", [...apart(["Q = A v + 0.5 h"], { x: 200 }), ...apart(["(1)"], { x: 480 })]],
    [
      "code",
      apart(["for gauge in gauges:", "    # warn the town about the river", "    warn(gauge)"], { font: "Courier" }),
    ],
    ["a formula in words", apart(["Total flow = width of the river × mean depth × speed"], { x: 150 })],
    ["a command", apart(["$ gauge read the river level"])],
    [
      "a table",
      table([
        ["Street", "Homes", "Depth"],
        ["Mill Lane", "120", "0.8 m"],
        ["Quay", "85", "1.2 m"],
      ]),
    ],
    [
      "a table of two columns",
      table([
        ["Street", "Homes"],
        ["Mill Lane", "120"],
        ["Quay", "85"],
      ]),
    ],
    [
      "cells that wrap",
      table([
        ["Street", ["Homes that", "were emptied"], "Depth"],
        [["Mill Lane and", "the Quay"], "120", ["up to the", "sills"]],
      ]),
    ],
  ])("leaves out %s", async (_, drawn) => {
    expect(await between(drawn)).toBe(`${FLOOD} | ${AFTER}`);
  });

  it.each([
    ["a sentence about a figure", apart(["Figure 2 shows the square at noon."])],
    [
      "a reference that has wrapped",
      apart(["The square and the streets around it at noon are shown in", "Figure 2. The hall is on the left."]),
    ],
    ["a sentence about keywords", apart(["Keywords are chosen by the clerk."])],
    [
      "figures that end a sentence",
      apart(["Homes near the river were flooded more often than the others", "(n = 400, p = 0.03)."]),
    ],
    [
      "a typewritten letter",
      apart(["Dear neighbour, please leave your", "home before the water comes."], { font: "Courier" }),
    ],
    [
      "a list with wide indents",
      table([
        ["a)", "sandbags"],
        ["b)", "pumps"],
        ["c)", "boats"],
      ]),
    ],
    [
      "terms and their meanings",
      table([
        ["Weir", "It holds the river back."],
        ["Levee", "It keeps the town dry."],
        ["Gauge", "It shows the level of the water."],
      ]),
    ],
  ])("keeps %s", async (_, drawn) => {
    const text = await between(drawn);
    for (const line of drawn) expect(text).toContain(line.text);
  });

  it("keeps the sentences in a table", async () => {
    const rows = [
      ["Street", "Homes", "Remarks"],
      ["Quay", "85", ["The wall gave way soon", "after midnight."]],
    ];
    expect(await between(table(rows))).toBe(`${FLOOD} | The wall gave way soon after midnight. | ${AFTER}`);
  });

  it("parts a cell's sentence from the cell beside it", async () => {
    const rows = [
      ["Quay", "Closed to all until June."],
      ["Mill", "Open to those who live there."],
      ["Hall", "Used as a shelter for now."],
    ];
    expect(await between(table(rows, [72, 110]))).toBe([FLOOD, ...rows.flat(), AFTER].join(" | "));
  });

  it("carries a sentence on around a caption", async () => {
    const caption = { text: "Figure 1. The square at noon.", y: 600 };
    expect(await textOf([column(first), [caption, ...column(second, { y: 570 })]])).toBe(FLOOD);
  });

  it("shows where a colon led to code or a table", async () => {
    const code = apart(["warn(gauge)"], { y: 600, font: "Courier" });
    expect(await between([...apart(["Run this:"]), ...code])).toBe(`${FLOOD} | Run this: … | ${AFTER}`);
    const rows = table([
      ["Street", "Homes", "Depth"],
      ["Quay", "85", "1.2 m"],
    ]);
    expect(await between([{ text: "These were hit:", y: 650 }, ...rows])).toContain(`These were hit: … | ${AFTER}`);
  });

  it("reads a file that is typewritten, or all table", async () => {
    const typed = [{ text: "NOTICE", y: 730, font: "Courier" }, ...column(wrap(FLOOD, 60), { font: "Courier" })];
    expect(await textOf([typed])).toBe(`NOTICE | ${FLOOD}`);
    expect(
      await textOf([
        table([
          ["Street", "Homes", "Depth"],
          ["Quay", "85", "1.2 m"],
        ]),
      ]),
    ).toContain("Quay");
  });
});
