import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { METHOD_NAMES } from "../../src/summarize/methods.ts";
import { useApi } from "../support/api.ts";
import { finish, startImport } from "../support/jobs.ts";

const api = useApi();
const meeting = { text: readFileSync("examples/en/meeting.txt", "utf8") };
const subtitles = { format: "SRT", text: readFileSync("test/fixtures/subtitles.srt", "utf8") };
const call = {
  text: `Agent: Good morning.
Customer: Hello. The boiler repair failed after two days.
Agent: Sorry. Um, I will pay for the the second boiler repair.
Customer: Thanks. Goodbye.`,
};

it.each(METHOD_NAMES)("%s shows each pick's own speaker, and picks no greeting", async (method) => {
  const { text } = await api.summarize({ documents: [call], options: { method, sentences: 2, order: "SOURCE" } });
  expect(text).toBe(
    "Customer: The boiler repair failed after two days.\nAgent: I will pay for the second boiler repair.",
  );
});

it.each(["COVERAGE", "LEXICAL_COVERAGE"])("%s keeps what a meeting decided, with its figures", async (method) => {
  const { text } = await api.summarize({ documents: [meeting], options: { method, sentences: 4 } });
  for (const decided of ["19 June", "4,200 pounds", "by Friday"]) expect(text).toContain(decided);
  expect(text).not.toMatch(/\b(?:um|uh|morning|weekend)\b/i);
});

it.each(["LEAD", "LEXICAL_COVERAGE"])("%s counts the speakers in a cap", async (method) => {
  for (let words = 10; words < 60; words += 7) {
    const textUnder = async (cap) =>
      (await api.summarize({ documents: [meeting], options: { method, strict: true, ...cap } })).text;
    expect((await textUnder({ words })).split(/\s/).length).toBeLessThanOrEqual(words);
    expect((await textUnder({ characters: 6 * words })).length).toBeLessThanOrEqual(6 * words);
  }
});

it("finds what a speaker said by their name, and says why a greeting was left out", async () => {
  const options = {
    method: "LEXICAL_COVERAGE",
    sentences: 1,
    query: "What did the agent say about the boiler repair?",
  };
  const summary = await api.summarize(
    { documents: [call], options },
    "text candidates(first: 1) { nodes { reason { code text } } }",
  );
  expect(summary.text).toMatch(/^Agent: I will pay/);
  expect(summary.candidates.nodes[0].reason).toEqual({
    code: "FRAGMENT",
    text: expect.stringContaining("only a greeting"),
  });
});

it("keeps speakers and times through a job, and when the text is sent back with its structure", async () => {
  const structure = "structure { headings pages turns { start end speaker startTime endTime continues } }";
  const fields = `text ${structure} sentences { nodes { text start end speaker startTime endTime } }`;
  await api.createEnglish("talk");
  const documents = [meeting, subtitles].map((document, at) => ({ ...document, key: `${at}` }));
  await finish(api, await startImport(api, "talk", documents));
  const stored = (await api.corpus("talk", `documents { nodes { ${fields} } }`)).documents.nodes;
  expect(stored[0].text).toBe(meeting.text);
  expect(stored[0].sentences.nodes[0]).toMatchObject({
    text: "Good morning, everyone.",
    speaker: "Mira Holt",
    startTime: 2,
  });
  expect(stored[1].sentences.nodes[1]).toMatchObject({ speaker: null, startTime: 3, endTime: 12 });
  for (const { sentences, ...document } of stored) {
    const again = await api.summarize(
      { documents: [document], options: { method: "LEAD", sentences: 1 } },
      `sentences { sentence { document { ${fields} } } }`,
    );
    expect(again.sentences[0].sentence.document.sentences).toEqual(sentences);
  }
});

it.each([
  [[{ start: 0, end: 900 }], "does not fit"],
  [[], "does not fit"],
  [
    [
      { start: 0, end: 9 },
      { start: 8, end: 12 },
    ],
    "overlap",
  ],
  [[{ start: 0, end: 9, speaker: "A\nB" }], "one line"],
])("refuses the turns %j", async (turns, problem) => {
  const input = { documents: [{ ...call, structure: { headings: [], pages: [], turns } }] };
  const { errors } = await api.send("query ($input: SummarizeInput!) { summarize(input: $input) { text } }", { input });
  expect(errors[0].message).toContain(problem);
});
