import { deflateRawSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { FileReader } from "../../src/engine/threads/file-reader.ts";
import { decodeText } from "../../src/text/formats/bytes.ts";
import { readFile } from "../../src/text/formats/read-file.ts";
import { extract, fileOf, fixture } from "./samples.ts";
import { column, pdfOf } from "./write-files.mjs";

const OFFICE = Buffer.from("d0cf11e0a1b11ae1", "hex");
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
  ["a picture", "HTML", Buffer.from("89504e470d0a1a0a", "hex"), "is not UTF-8"],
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

it("refuses a page that nests too deeply", async () => {
  await expect(extract("HTML", `<html><body>${"<div>".repeat(5000)}Rain fell.`)).rejects.toThrow("more than 256 deep");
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
])("refuses a small %s file that unpacks to too much", async (format, make) => {
  await expect(extract(format, make())).rejects.toMatchObject({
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
