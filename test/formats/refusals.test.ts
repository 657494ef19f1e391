import { deflateRawSync } from "node:zlib";
import JSZip from "jszip";
import { expect, it, onTestFinished } from "vitest";
import { FileReader } from "../../src/engine/threads/file-reader.ts";
import { decodeText } from "../../src/text/formats/bytes.ts";
import { readFile } from "../../src/text/formats/read-file.ts";
import { extract, fileOf, fixture } from "./samples.ts";
import { column, epubOf, odtOf, pdfOf, zipOf } from "./write-files.mjs";

const OFFICE = Buffer.from("d0cf11e0a1b11ae1", "hex");
const ODS = "application/vnd.oasis.opendocument.spreadsheet";
const DRM = '<encryption><enc:CipherReference URI="OPS/text/part%201.xhtml"/></encryption>';
const TOO_MUCH = Buffer.alloc(101 * 2 ** 20, " ");

it.each([
  ["a scan", "PDF", pdfOf([Buffer.from("0 0 100 100 re f"), column(["2"])]), "probably a scan"],
  ["an encrypted PDF", "PDF", fixture("encrypted.pdf"), "is encrypted"],
  ["half a PDF", "PDF", fixture("library-report.pdf").subarray(0, 9000), "is damaged"],
  ["text as a PDF", "PDF", "Rain fell.", "not a PDF"],
  ["an encrypted DOCX", "DOCX", Buffer.concat([OFFICE, Buffer.from("EncryptedPackage", "utf16le")]), "is encrypted"],
  ["a .doc", "DOCX", OFFICE, "old Office format"],
  ["a .doc as text", "PLAIN", OFFICE, "old Office format"],
  ["half a DOCX", "DOCX", fixture("library-report.docx").subarray(0, 3000), "is damaged"],
  ["a PDF as text", "PLAIN", pdfOf([]), "is a PDF"],
  ["a picture", "HTML", Buffer.from("89504e470d0a1a0a", "hex"), "is a picture"],
  ["legacy text", "PLAIN", Buffer.from("Café", "latin1"), "give its charset, such as windows-1252"],
  ["a page in an undeclared charset", "HTML", Buffer.from("<p>\xc4\xee\xe6\xe4\xfc.", "latin1"), "give its charset"],
  ["a page in UTF-16 with no mark", "HTML", Buffer.from("<p>Rain fell.", "utf16le"), "give its charset"],
  ["a page of frames", "HTML", "<html><frameset><frame src=a></frameset></html>", "no words"],
  ["an empty body", "HTML", "<html><body></body></html>", "no words"],
  ["a .ppt", "PPTX", Buffer.concat([OFFICE, Buffer.from("PowerPoint Document", "utf16le")]), "PowerPoint's .ppt"],
  ["an .xls", "PLAIN", Buffer.concat([OFFICE, Buffer.from("Workbook", "utf16le")]), "Excel's .xls"],
  ["a workbook", "PLAIN", await zipOf({ "xl/workbook.xml": "" }), "Excel workbook (XLSX), which is not read"],
  ["an ODS file", "ODT", await new JSZip().file("mimetype", ODS).generateAsync({ type: "nodebuffer" }), "(ODS)"],
  ["slides as DOCX", "DOCX", fixture("library-report.pptx"), "give its format as PPTX"],
  ["a book as text", "PLAIN", fixture("library-report.epub"), "give its format as EPUB"],
  ["an ODT file as a book", "EPUB", fixture("library-report.odt"), "give its format as ODT"],
  ["any other archive", "PLAIN", await zipOf({ "a.txt": "Rain." }), "is a zip archive"],
  ["half a book", "EPUB", fixture("library-report.epub").subarray(0, 3000), "is damaged, or is not an EPUB"],
  ["a book with DRM", "EPUB", await epubOf(["x"], { parts: { "META-INF/encryption.xml": DRM } }), "protected by DRM"],
  ["an encrypted ODT", "ODT", await odtOf("", "", { "META-INF/manifest.xml": "<m:encryption-data/>" }), "is encrypted"],
  ["UTF-16 with no mark", "PLAIN", Buffer.from("Rain fell.", "utf16le"), "NUL bytes"],
  ["only code", "MARKDOWN", "```\nrain()\n```", "no words outside code"],
  ["no bytes", "PDF", "", "is empty"],
])("names the cause for %s", async (_, format, bytes, cause) => {
  await expect(extract(format, bytes)).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
    problem: expect.stringContaining(cause),
  });
});

it("refuses what is not base64", async () => {
  await expect(readFile({ format: "PLAIN", base64: "Rain fell." })).rejects.toThrow("is not base64");
});

const DEEP = `${"<div>".repeat(5000)}Rain fell.`;

it.each([
  ["HTML", DEEP],
  ["MARKDOWN", DEEP],
  ["EPUB", await epubOf([DEEP])],
  ["ODT", await odtOf(DEEP)],
])("refuses %s that nests too deeply", async (format, bytes) => {
  await expect(extract(format, bytes)).rejects.toThrow("more than 256 deep");
});

it("refuses a page whose unclosed tags would be opened again in each paragraph", async () => {
  const tags = Array.from({ length: 200 }, (_, at) => `<b id=${at}>`).join("");
  await expect(extract("HTML", `<p>${tags}${"<p>a".repeat(10_000)}`)).rejects.toThrow("unclosed");
});

/** An archive of one part, which states that part's size as 1 byte. */
function lyingArchive(contents) {
  const [name, data] = [Buffer.from("word/document.xml"), deflateRawSync(contents)];
  const fields = (layout, ...values) =>
    Buffer.concat(values.map((value, at) => Buffer.from(new Uint32Array([value]).buffer, 0, Number(layout[at]))));
  const facts = fields("222444422", 20, 0, 8, 0, 0, data.length, 1, name.length, 0);
  const local = Buffer.concat([Buffer.from("PK\x03\x04"), facts, name, data]);
  const central = Buffer.concat([Buffer.from("PK\x01\x02\x14\0"), facts, Buffer.alloc(14), name]);
  return Buffer.concat([
    local,
    central,
    Buffer.from("PK\x05\x06"),
    fields("422442", 0, 1, 1, central.length, local.length, 0),
  ]);
}

it.each([
  ["PDF", () => pdfOf([TOO_MUCH])],
  ["DOCX", () => lyingArchive(TOO_MUCH)],
  ["EPUB", () => epubOf(["Rain fell."], { css: TOO_MUCH })],
])("refuses a small %s file that unpacks to too much", async (format, make) => {
  await expect(extract(format, await make())).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    problem: expect.stringContaining("100 MB"),
  });
});

it.each([
  [{ seconds: 0, megabytes: 2048 }, "0 seconds"],
  [{ seconds: 120, megabytes: 48 }, "48 MB"],
])("stops reading at the limits %j, and then reads the next file", async (limits, named) => {
  const reader = new FileReader(limits);
  onTestFinished(() => reader.close());
  await expect(
    reader.read({ format: "MARKDOWN", text: "Rain *fell*.\n\n".repeat(100_000) }, "file"),
  ).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringMatching(`^file: .*${named}`),
  });
  limits.seconds = 120;
  expect(await reader.read(fileOf("PLAIN", "Rain fell."), "file")).toBe("Rain fell.");
});

it("blames the size of a text that no string can hold, and not its encoding", () => {
  expect(() => decodeText(Buffer.alloc(2 ** 29))).toThrow("has more than 511 MB of text");
});
