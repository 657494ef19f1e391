import { expect, it } from "vitest";
import { useApi } from "../support/api.ts";
import { readExample } from "../support/examples.ts";
import { finish, startImport } from "../support/jobs.ts";
import { fileOf, fixture, markdown, page, report } from "./samples.ts";
import { column, docxOf, pdfOf } from "./write-files.mjs";

const api = useApi();
const pdf = fileOf("PDF", fixture("library-report.pdf"));
const PICKS = "text sentences { score sentence { index section document { title } } }";

it.each(["COVERAGE", "LEXICAL_COVERAGE"])("%s gives the same picks and scores in every format", async (method) => {
  const summaryOf = (document) => api.summarize({ documents: [document], options: { method, sentences: 4 } }, PICKS);
  const expected = await summaryOf({ text: report });
  expect(expected.sentences[0].sentence.document.title).toBe("Evening opening at the town library");
  const forms = {
    crlf: { text: `\ufeff${report.replaceAll("\n", "\r\n")}` },
    utf16: fileOf("PLAIN", Buffer.from(`\ufeff${report}`, "utf16le")),
    markdown: { format: "MARKDOWN", text: `\ufeff${markdown.replaceAll("\n", "\r\n")}` },
    html: fileOf("HTML", page),
    pdf,
    columns: fileOf("PDF", fixture("library-report-columns.pdf")),
    docx: fileOf("DOCX", fixture("library-report.docx")),
    odt: fileOf("ODT", fixture("library-report.odt")),
    pptx: fileOf("PPTX", fixture("library-report.pptx")),
  };
  for (const [name, document] of Object.entries(forms)) expect(await summaryOf(document), name).toEqual(expected);
});

it("names each sentence's chapter in a book", async () => {
  const sectionsOf = async (document) => {
    const fields = "sentences { sentence { text section document { title } } }";
    return (await api.summarize({ documents: [document], options: { method: "LEAD", sentences: 20 } }, fields))
      .sentences;
  };
  expect(await sectionsOf(fileOf("EPUB", fixture("library-report.epub")))).toEqual(await sectionsOf({ text: report }));
});

it("gives the same picks in either Unicode form", async () => {
  const textOf = async (document) =>
    (await api.summarize({ documents: [document], options: { method: "LEXICAL_COVERAGE" } })).text;
  const text = readExample("vi/bao-1");
  const decomposed = text.normalize("NFD");
  const forms = [{ text: decomposed, format: "MARKDOWN" }, fileOf("DOCX", await docxOf(decomposed.split("\n\n")))];
  for (const document of forms) expect(await textOf(document)).toBe(await textOf({ text }));
});

it("names each sentence's page, also once it is stored", async () => {
  const fields = "text sentences { nodes { text start end page section } }";
  const given = await api.summarize(
    { documents: [pdf], options: { method: "LEAD" } },
    `sentences { sentence { document { ${fields} } } }`,
  );
  await api.createEnglish("reports");
  await api.add("reports", [{ ...pdf, key: "a" }]);
  const { document } = await api.corpus("reports", `document(key: "a") { ${fields} }`);
  expect(document).toEqual(given.sentences[0].sentence.document);
  const { nodes } = document.sentences;
  expect(nodes.map(({ page }) => page).join("")).toBe("111111122222233");
  expect(nodes.map(({ start, end }) => document.text.slice(start, end))).toEqual(nodes.map(({ text }) => text));
});

it("reads text in the charset given, to summarize, add or import it", async () => {
  const text = "The café pays £300.";
  const documents = ["PLAIN", "MARKDOWN"].map((format) => ({
    ...fileOf(format, Buffer.from(text, "latin1")),
    charset: "Latin1",
    key: format,
  }));
  expect((await api.summarize({ documents: [documents[0]], options: { method: "LEAD" } })).text).toBe(text);
  await api.createEnglish("legacy");
  await api.add("legacy", [documents[0]]);
  await finish(api, await startImport(api, "legacy", [documents[1]]));
  const { documents: stored } = await api.corpus("legacy", "documents { nodes { text } }");
  expect(stored.nodes).toEqual([{ text }, { text }]);
});

it("lets a bad file in an import fail alone", async () => {
  await api.createEnglish("imported");
  const documents = [
    { ...fileOf("PDF", fixture("encrypted.pdf")), key: "secret.pdf" },
    pdf,
    fileOf("DOCX", "Rain fell."),
  ];
  expect(await finish(api, await startImport(api, "imported", documents))).toMatchObject({
    state: "DONE",
    done: 3,
    failures: [
      { key: "secret.pdf", message: expect.stringContaining("documents[0].base64: is encrypted") },
      { key: "documents[2]", message: expect.stringContaining("is damaged") },
    ],
  });
  const { documents: stored } = await api.corpus("imported", "documents { nodes { text } }");
  expect(stored.nodes).toEqual([{ text: report.trim() }]);
});

it.each([
  [{}, "text", "exactly one"],
  [{ text: "Rain fell.", base64: "AA==" }, "text", "exactly one"],
  [{ text: "Rain fell.", format: "PDF" }, "text", "base64"],
  [{ base64: "Q2Fm6Q==" }, "base64", "give its charset, such as windows-1252"],
  [{ base64: "Q2Fm6Q==", charset: "ansi" }, "charset", "name of a charset"],
  [{ base64: pdf.base64 }, "base64", "is a PDF"],
  [{ text: "Rain fell.", structure: { headings: [5], pages: [] } }, "structure", "does not fit"],
  [{ ...pdf, structure: { headings: [], pages: [] } }, "structure", "plain text"],
])("names the field at fault in bad document %#", async (document, field, cause) => {
  const input = { documents: [{ text: "Roads closed." }, document] };
  const { errors } = await api.send("query ($input: SummarizeInput!) { summarize(input: $input) { text } }", { input });
  expect(errors).toMatchObject([
    { message: expect.stringContaining(cause), extensions: { code: "BAD_USER_INPUT", field: `documents[1].${field}` } },
  ]);
});

it("says which pages of a PDF have no text, also once it has been exported", async () => {
  const pages = [[], column(["The river rose through the night."]), [], column(["The market square was flooded."]), []];
  const options = { method: "LEAD", sentences: 2 };
  const fields =
    "notes { code message } sentences { sentence { page document { text structure { headings pages } } } }";
  const summary = await api.summarize({ documents: [fileOf("PDF", pdfOf(pages))], options }, fields);
  expect(summary.sentences.map(({ sentence }) => sentence.page)).toEqual([2, 4]);
  expect(summary.notes).toEqual([
    { code: "PAGES_WITHOUT_TEXT", message: expect.stringContaining("no text on 3 of its 5 pages (1, 3, 5)") },
  ]);
  expect(await api.summarize({ documents: [summary.sentences[0].sentence.document], options }, fields)).toEqual(
    summary,
  );
  expect((await api.summarize({ documents: [pdf], options }, fields)).notes).toEqual([]);
});
