import { describe, expect, it } from "vitest";
import { useApi } from "../support/api.ts";
import { asDocuments, readExample } from "../support/examples.ts";

const api = useApi();
const report = readExample("en/bus-report");
const MAIN = ["1. Introduction", "2. Passengers", "3. Costs", "4. Reliability", "5. Recommendations"];

const picksOf = async (text, options) =>
  (
    await api.summarize({ documents: asDocuments(text), options }, "sentences { sentence { text section } }")
  ).sentences.map(({ sentence }) => sentence);

describe.each(["COVERAGE", "LEXICAL_COVERAGE"])("%s", (method) => {
  it("draws a long summary from every main section, and from no front or back matter", async () => {
    const picks = await picksOf(report, { method, words: 150 });
    expect([...new Set(picks.map(({ section }) => section))]).toEqual(MAIN);
    expect(picks.map(({ text }) => text)).toContainEqual(expect.stringMatching(/^We recommend/));
  });

  it("picks the same from a report with other line ends, or marked headings", async () => {
    const texts = async (text) => (await picksOf(text, { method, sentences: 5 })).map((pick) => pick.text);
    const expected = await texts(report);
    expect(await texts(report.replaceAll("\n", "\r\n"))).toEqual(expected);
    expect(await texts(report.replace(/\n\n(\d\. \w+)\n\n/g, "\n\n## $1\n\n"))).toEqual(expected);
  });
});

it("restarts position in each section, and takes a heading for a title", async () => {
  const fields = "candidates { nodes { sentence { text } features { title } contributions { feature value } } }";
  const summary = await api.summarize({ documents: asDocuments(report) }, fields);
  const valuesOf = (opening, { candidates } = summary) => {
    const { contributions, features } = candidates.nodes.find(({ sentence }) => sentence.text.startsWith(opening));
    return { ...Object.fromEntries(contributions.map(({ feature, value }) => [feature, value])), ...features };
  };
  expect(valuesOf("Reliability was")).toMatchObject({ opening: 1 });
  expect(valuesOf("Most delays")).toMatchObject({ opening: 0.8 });
  const renamed = await api.summarize(
    { documents: asDocuments(report.replaceAll("4. Reliability", "4. Lateness")) },
    fields,
  );
  expect(valuesOf("Reliability improved").title).toBeGreaterThan(3 * valuesOf("Reliability improved", renamed).title);
});

it("summarizes a document that is only an appendix", async () => {
  const text = `Appendix A\n\n${readExample("en/flood-1")}`;
  const { sentences } = await api.summarize(
    { documents: asDocuments(text) },
    "sentences { contributions { feature value } }",
  );
  expect(sentences[0].contributions).toContainEqual({ feature: "aside", value: 0 });
});

it("opens with the sentence that introduces the story, and keeps each document's order", async () => {
  const documents = asDocuments(
    '"We lost everything in an hour," one shopkeeper said. The market square is still under water.',
    "The river flooded the town of Orle on Monday. Engineers blamed a blocked drain.",
  );
  const { sentences } = await api.summarize(
    { documents, options: { ratio: 1 } },
    "sentences { documentIndex sentence { index } }",
  );
  expect(sentences.map(({ documentIndex, sentence }) => `${documentIndex}.${sentence.index}`)).toEqual([
    "1.0",
    "1.1",
    "0.0",
    "0.1",
  ]);
});
