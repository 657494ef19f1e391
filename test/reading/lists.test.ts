import { describe, expect, it } from "vitest";
import { METHOD_NAMES } from "../../src/summarize/methods.ts";
import { useApi } from "../support/api.ts";
import { asDocuments } from "../support/examples.ts";

const api = useApi();
const LEAD_IN = "The tenant must not do any of the following:";
const ITEMS = [
  "keep a dog in the flat;",
  "sublet the flat to a paying guest for the summer;",
  "paint the walls of the flat.",
];
const lease = (markers) =>
  `Rules for tenants\n\n${LEAD_IN}\n\n${ITEMS.map((item, at) => `${markers[at]}${item}`).join("\n")}\n\nRent is due monthly.`;
const LEASE = lease(["(a) ", "(b) ", "(c) "]);
const FIELDS = "text sentences { text sentence { text } }";

/** Each sentence as it would stand alone. */
async function textsOf(document) {
  const options = { method: "LEAD", sentences: 1 };
  const { candidates } = await api.summarize({ documents: [document], options }, "candidates { nodes { text } }");
  return candidates.nodes.map(({ text }) => text);
}

describe.each(METHOD_NAMES)("%s", (method) => {
  it("gives an item with its lead-in, once, and within the budget", async () => {
    const exclude = [0, 1, 5].map((index) => ({ documentIndex: 0, index }));
    for (const budget of [{ sentences: 1 }, { sentences: 2, order: "PICKED" }, { words: 27 }, { characters: 140 }]) {
      const { text, sentences } = await api.summarize(
        { documents: asDocuments(LEASE), options: { method, exclude, ...budget } },
        FIELDS,
      );
      expect(text.split(LEAD_IN)).toEqual(["", expect.stringMatching(/^ \([abc]\) /)]);
      expect(sentences.map((pick) => pick.text).join("\n")).toBe(text);
      for (const { sentence } of sentences) expect(sentence.text).toMatch(/^\([abc]\) /);
      expect(text.split(/\s/).length).toBeLessThanOrEqual(budget.words ?? Infinity);
      expect(text.length).toBeLessThanOrEqual(budget.characters ?? Infinity);
    }
  });

  it("says the lead-in once in a summary of everything", async () => {
    const { text } = await api.summarize({ documents: asDocuments(LEASE), options: { method, ratio: 1 } });
    expect(text.split(LEAD_IN)).toHaveLength(2);
    expect(text).toContain(`${LEAD_IN} (a) ${ITEMS[0]}`);
  });
});

it.each([
  ["bullets", ["- ", "- ", "- "], "- "],
  ["numbers", ["1. ", "2. ", "3. "], "3. "],
  ["Roman numerals", ["(i) ", "(ii) ", "(iii) "], "(iii) "],
])("finds the lead-in of a list with %s, and where the list ends", async (_, markers, last) => {
  for (const text of [lease(markers), lease(markers).replaceAll("\n", "\r\n")]) {
    expect((await textsOf({ text })).slice(-2)).toEqual([`${LEAD_IN} ${last}${ITEMS[2]}`, "Rent is due monthly."]);
  }
});

it.each([
  ["MARKDOWN", "Never:\n\n- Use the heater in a bathroom.\n- Cover its vents.\n\nClean the filter monthly."],
  [
    "HTML",
    "<p>Never:</p><ul><li>Use the heater in a bathroom.</li><li>Cover its vents.</li></ul><p>Clean the filter monthly.</p>",
  ],
  ["PLAIN", "Never:\nUse the heater in a bathroom.\nCover its vents.\n\nClean the filter monthly."],
])("knows a list with no markers in %s, stored or not", async (format, text) => {
  const expected = ["Never: • Use the heater in a bathroom.", "Never: • Cover its vents.", "Clean the filter monthly."];
  expect((await textsOf({ text, format })).slice(1)).toEqual(expected);
  const { documentsAdd } = await api.data(
    `mutation ($documents: [DocumentInput!]!) { documentsAdd(corpus: "lists", documents: $documents) { documents {
      text structure { headings pages items } summary(options: { method: LEAD, sentences: 9 }) { text } } } }`,
    { documents: [{ text, format }] },
  );
  const [{ summary, ...stored }] = documentsAdd.documents;
  expect(summary.text).toBe("Never: • Use the heater in a bathroom.\n• Cover its vents.\nClean the filter monthly.");
  expect((await textsOf(stored)).slice(1)).toEqual(expected);
});

it.each([
  [
    "You may:\n- keep a cat;\n- keep a dog.\nYou may not:\n- keep a dog;\n- keep bees.",
    ["You may: - keep a dog.", "You may not: - keep bees."],
  ],
  [
    "Staff must not:\n1. enter the plant without:\n(a) a helmet;\n(b) a pass;\n2. smoke indoors.",
    ["Staff must not: 1. enter the plant without: (b) a pass;", "Staff must not: 2. smoke indoors."],
  ],
  [
    "## Things to avoid\n\n- Running both pumps at once\n- Leaving the gate open",
    ["## Things to avoid\n- Leaving the gate open"],
  ],
  ["Người thuê không được:\n- nuôi chó trong căn hộ;\n- sơn lại tường.", ["Người thuê không được: - sơn lại tường."]],
  [
    "Tenants must not: 1) keep a dog; 2) sublet the flat. They may: 1) Keep a cat. It must be tame. 2) Paint the walls. Rent is due monthly.",
    ["Tenants must not: 2) sublet the flat.", "They may: 2) Paint the walls.", "Rent is due monthly."],
  ],
  ["1) Drain the old tank 2) Replace the valve", ["2) Replace the valve"]],
  ["The board met on Monday.\n\n- Fares will rise in May.\n- Two routes will close.", ["- Two routes will close."]],
])("gives each item of %j its own lead-ins", async (text, expected) => {
  expect(await textsOf({ text })).toEqual(expect.arrayContaining(expected));
});
