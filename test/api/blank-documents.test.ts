import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { useApi } from "../support/api.ts";
import { deployment } from "../support/deployment.ts";
import { asDocuments, floods } from "../support/examples.ts";
import { temporaryFolder } from "../support/folders.ts";

const api = useApi();
const worded = asDocuments(...floods);
const documents = [{ text: "" }, worded[0], { text: " … \n", title: "Floods" }, worded[1], worded[2]];
const PLACES = [1, 3, 4];
const PICKS = "text sentences { documentIndex score sentence { index } reason { code backing { documentIndex } } }";
const noteOn = (number) => ({ code: "BLANK_DOCUMENT", message: expect.stringContaining(`Document ${number} `) });

it.each(["COVERAGE", "HYBRID_MMR", "LEAD_EACH"])(
  "%s picks as without them, and keeps the numbering",
  async (method) => {
    const options = { method, sentences: 4 };
    const plain = await api.summarize({ documents: worded, options }, PICKS);
    const renumbered = JSON.parse(JSON.stringify(plain), (key, value) =>
      key === "documentIndex" ? PLACES[value] : value,
    );
    expect(await api.summarize({ documents, options }, `${PICKS} notes { code message }`)).toEqual({
      ...renumbered,
      notes: [noteOn(1), noteOn(3)],
    });
  },
);

it("counts them in pins, exclusions and reasons", async () => {
  const options = { sentences: 2, pin: [{ documentIndex: 4, index: 2 }], exclude: [{ documentIndex: 1, index: 1 }] };
  const fields = "rationale { text } candidates { nodes { documentIndex sentence { index } reason { code } } }";
  const { candidates, rationale } = await api.summarize({ documents, options }, fields);
  const withCode = (code) => candidates.nodes.find(({ reason }) => reason.code === code);
  expect(withCode("PINNED")).toMatchObject({ documentIndex: 4, sentence: { index: 2 } });
  expect(withCode("EXCLUDED")).toMatchObject({ documentIndex: 1, sentence: { index: 1 } });
  expect(rationale.text).toMatch(/sentence 3 of document 5/i);

  const { errors } = await api.send("query ($input: SummarizeInput!) { summarize(input: $input) { text } }", {
    input: { documents, options: { pin: [{ documentIndex: 2, index: 0 }] } },
  });
  expect(errors[0].message).toBe("options.pin[0]: names a sentence past the last; its document has 0");
});

it.each([{ base64: "" }, { format: "HTML", text: "<p><img></p>" }, { format: "MARKDOWN", text: "```\nrain()\n```" }])(
  "passes over %j in the library",
  async (blank) => {
    const engine = await createEngine({ dataDir: temporaryFolder(), databaseUrl: null });
    onTestFinished(() => engine.close());
    const input = { documents: [blank, worded[0]], options: { method: "LEAD", sentences: 1 } };
    expect(await engine.summarize(input, { documents: true })).toMatchObject({
      sentences: [{ documentIndex: 1 }],
      documents: [{ text: "" }, worded[0]],
      notes: [noteOn(1)],
    });
  },
);

it.each([[[]], [["--each"]]])("names a blank file in the command, and fails on nothing else (%j)", async (flags) => {
  const { run } = await deployment();
  const empty = join(temporaryFolder(), "empty.txt");
  writeFileSync(empty, "\n");
  const summarize = (...files) => run("summarize", "--method", "lead", ...flags, ...files);
  expect(await summarize(empty, "examples/en/flood-1.txt")).toEqual({
    stdout: expect.stringContaining("400 homes"),
    stderr: `Note: ${empty} holds no words, and was passed over.\n`,
  });
  await expect(summarize(empty, empty)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining("empty.txt: holds no words"),
  });
});
