import { expect, it } from "vitest";
import { zScores } from "../../src/lib/math.ts";
import { METHOD_NAMES } from "../../src/summarize/methods.ts";
import { useApi } from "../support/api.ts";
import { asDocuments, floods, pumps } from "../support/examples.ts";

const api = useApi();
const documents = asDocuments(...floods);
const at = (documentIndex, index) => ({ documentIndex, index });
const FIELDS = "text notes { code } sentences { documentIndex picked sentence { index text } reason { code } }";
const QUERY = "query ($input: SummarizeInput!) { summarize(input: $input) { text } }";
const placesOf = ({ sentences }) => sentences.map(({ documentIndex, sentence }) => at(documentIndex, sentence.index));

it("chooses around a pin, and so does not repeat it", async () => {
  const texts = asDocuments(
    "The river flooded 400 homes in Thornwick on Monday. Schools stay shut until Friday. The mayor asked for volunteers.",
    "Engineers blame a gap in the wall. Trains are running again. Some 400 Thornwick homes were flooded by the river on Monday.",
  );
  const summarize = (options) => api.summarize({ documents: texts, options: { sentences: 2, ...options } }, FIELDS);
  expect(placesOf(await summarize({}))).toContainEqual(at(0, 0));
  const pinned = await summarize({ pin: [at(1, 2)] });
  expect(pinned.sentences.map(({ reason }) => reason.code).sort()).toEqual(["PICKED", "PINNED"]);
  expect(pinned.text.match(/400/g)).toHaveLength(1);
  expect(placesOf(pinned)).toContainEqual(at(1, 2));
});

it("keeps pins that exceed the budget, with a note", async () => {
  const summary = await api.summarize({ documents, options: { words: 5, pin: [at(0, 2), at(1, 2)] } }, FIELDS);
  expect(summary.sentences.map(({ picked }) => picked)).toEqual([true, true]);
  expect(summary.notes).toEqual([{ code: "OVER_BUDGET" }]);
});

it("keeps a pin that neither a shortlist nor minRelevance would", async () => {
  const pin = [at(0, 1099)];
  const listed = await api.summarize({ documents: asDocuments(pumps(1100)), options: { pin } }, FIELDS);
  expect(listed.notes).toEqual([{ code: "SHORTLIST" }]);
  expect(placesOf(listed)).toContainEqual(pin[0]);
  const options = { query: "concert", minRelevance: 1, pin: [at(0, 1)] };
  expect(placesOf(await api.summarize({ documents, options }, FIELDS))).toEqual(options.pin);
});

it.each(METHOD_NAMES)("%s quotes a heading only when it is pinned", async (method) => {
  const text =
    "# The harbour wall after the storm\n\nThe storm broke the harbour wall.\n\n## Repairs\n\nWork starts in May.";
  const summarize = (options) =>
    api.summarize({ documents: [{ text, format: "MARKDOWN" }], options: { method, ratio: 1, ...options } }, FIELDS);
  expect((await summarize({})).text).toBe("The storm broke the harbour wall. Work starts in May.");
  expect((await summarize({ pin: [at(0, 2)] })).text).toContain("Repairs");
});

it.each([
  [{ pin: [at(3, 0)] }, "options.pin[0]: names a document past the last; there are 1"],
  [{ exclude: [at(0, 0), at(0, 3)] }, "options.exclude[1]: names a sentence past the last; its document has 3"],
  [{ pin: [at(0, -1)] }, "options.pin[0].index: counts from 0"],
  [{ pin: [at(0, 0)], exclude: [at(0, 0)] }, "options.pin[0]: names a sentence that is also excluded"],
  [{ pin: [at(0, 1)] }, "options.pin[0]: names a sentence with no words"],
  [{ exclude: [at(0, 0), at(0, 2)] }, "options.exclude: leaves no sentence to pick"],
  [{ pin: [at(0, 0)], words: 2, strict: true }, "options.pin: these exceed the budget, and strict is set"],
  [{ pin: Array(1001).fill(at(0, 0)) }, "options.pin: may name 1000 sentences"],
])("refuses %#", async (options, message) => {
  const input = { documents: asDocuments("The rain fell all night.\n\n* * *\n\nThe roads closed at dawn."), options };
  expect((await api.send(QUERY, { input })).errors).toMatchObject([{ message }]);
});

it("refuses them for a job over many clusters", async () => {
  const { errors } = await api.send(
    'mutation { corpusSummarize(name: "news", options: {pin: [{documentIndex: 0, index: 0}]}) { id } }',
  );
  expect(errors).toMatchObject([{ extensions: { code: "BAD_USER_INPUT", field: "options.pin" } }]);
});

it("does not count a pin among the sentences that reach minRelevance", async () => {
  const texts = asDocuments("The council blamed a gap in the wall. Schools stay shut until Friday. Trains run again.");
  const options = { method: "LEXICAL_COVERAGE", query: "council wall", minRelevance: 0.5, pin: [at(0, 1)] };
  const { notes } = await api.summarize({ documents: texts, options }, "notes { message }");
  expect(notes[0].message).toContain("2 distinct sentences pinned or at or above minRelevance");
});

it("reports the centrality that was scored, in a pool without the excluded", async () => {
  const options = { method: "HYBRID_MMR", exclude: [at(0, 0), at(1, 0)] };
  const fields = "candidates { nodes { features { centrality } contributions { feature value } } }";
  const { nodes } = (await api.summarize({ documents, options }, fields)).candidates;
  const pool = nodes.filter(({ contributions }) => contributions.length > 0);
  expect(pool).toHaveLength(15);
  for (const [place, z] of zScores(pool.map(({ features }) => features.centrality)).entries()) {
    expect(pool[place].contributions.find(({ feature }) => feature === "centrality").value).toBeCloseTo(z, 6);
  }
});
