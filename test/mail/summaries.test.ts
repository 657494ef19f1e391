import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readDocumentFile } from "../../src/cli/files.ts";
import { useApi } from "../support/api.ts";
import { temporaryFolder } from "../support/folders.ts";

const api = useApi();
const thread = (name) => ({ text: readFileSync(`test/fixtures/mail/${name}.txt`, "utf8") });
const EML = { format: "EML", base64: readFileSync("test/fixtures/mail/raw-mail.eml", "base64") };

it("refuses a mail's source as plain text, which the command reads as mail", async () => {
  const text = readFileSync("test/fixtures/mail/raw-mail.eml", "utf8");
  await expect(api.engine.summarize({ documents: [{ text }] })).rejects.toThrow("give its format as EML");
  const path = join(temporaryFolder(), "1767225600.M1P2.host");
  writeFileSync(path, text);
  expect(await readDocumentFile(path, {})).toEqual({ format: "EML", text });
});

describe.each(["COVERAGE", "LEXICAL_COVERAGE"])("%s", (method) => {
  it.each([
    ["quoted-mail", "Mira Holt: The delivery has moved to 19 June", "2 June"],
    ["outlook", "£48,000", "£42,000"],

    ["thunderbird", "26 May", "12 May"],
    ["gmail-page", "5 pm", "3 pm"],
    ["vietnamese", "19/6", "2/6"],
  ])("gives the latest word of %s, and not what that replaces", async (name, latest, replaced) => {
    for (const budget of [{}, { sentences: 1 }, { sentences: 2 }, { words: 40 }]) {
      const { text } = await api.summarize({ documents: [thread(name)], options: { method, ...budget } });
      expect(text).toContain(latest);
      expect(text).not.toContain(replaced);
      expect(text).not.toMatch(/>|@|hope you|any questions/);
    }
  });

  it("gives a bare correction before the sentence that tells what it is about", async () => {
    const summarize = (sentences) => api.summarize({ documents: [thread("apple")], options: { method, sentences } });
    expect((await summarize(1)).text).toBe("Sorry, make that Friday.");
    expect((await summarize(2)).text).toMatch(/^Sorry, make that Friday\.\nOwen Pike: the fire drill/i);
  });

  it("answers a question with the later date", async () => {
    const options = { method, sentences: 1, query: "When is the delivery of the oak tables?" };
    expect((await api.summarize({ documents: [thread("quoted-mail")], options })).text).toContain("19 June");
  });
});

it("keeps a pasted thread's offsets, and shows its picks without quotation marks", async () => {
  const document = thread("quoted-mail");
  const { sentences } = await api.summarize(
    { documents: [document], options: { method: "LEAD", ratio: 1 } },
    "sentences { text sentence { text start end speaker } }",
  );
  for (const { sentence } of sentences) expect(document.text.slice(sentence.start, sentence.end)).toBe(sentence.text);
  expect(sentences[1]).toMatchObject({
    text: "Owen Pike: The delivery of the oak tables is confirmed for 2 June and the driver will call an hour ahead.",
    sentence: { speaker: "Owen Pike" },
  });
});

it("gives no item the lead-in of another person", async () => {
  const text = "Never mind these:\n\nOn 5/4/26 9:12 AM, Owen wrote:\n> - Paint the hall.\n> - Mend the roof.";
  const summary = await api.summarize({ documents: [{ text }], options: { method: "LEAD", ratio: 1 } });
  expect(summary.text).toBe("Never mind these:\nOwen: - Paint the hall.\nOwen: - Mend the roof.");
});

it("stores mail, and summarizes it as before", async () => {
  const documents = [EML, thread("quoted-mail")];
  const { documentsAdd } = await api.data(
    `mutation ($documents: [DocumentInput!]!) { documentsAdd(corpus: "mail", documents: $documents) { documents {
      title text summary(options: { method: LEXICAL_COVERAGE, sentences: 2 }) { text } } } }`,
    { documents },
  );
  const [eml, pasted] = documentsAdd.documents;
  expect(eml.title).toBe("North pier");
  expect(eml.text).toMatch(/^The harbour board .* Engineers .* £4 million .* board’s .* June\.$/);
  expect(pasted.summary.text).toContain("19 June");
  expect(pasted.summary.text).not.toContain("2 June");
});
