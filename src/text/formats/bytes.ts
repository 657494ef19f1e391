// What kind of file some bytes are, and their text.
import { constants } from "node:buffer";
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { GistqlError } from "../../lib/errors.ts";
import { ARCHIVE_FORMATS, type Format } from "./formats.ts";

/** A kind of file, which is either read as a format or has to be saved as another. */
type Kind = { name: string } & ({ format: Format } | { advice: string });

const OPENINGS: [RegExp, Kind][] = [
  [/^%PDF-/, { name: "a PDF", format: "PDF" }],
  [/^\{\\rtf/, { name: "RTF", advice: "save it as DOCX" }],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a)/, { name: "a picture", advice: "run it through OCR first" }],
  [/^.{60}BOOKMOBI/s, { name: "a Kindle book", advice: "convert it to EPUB" }],
];
const OPENING_LENGTH = 128;

const ZIP = "PK\x03\x04";
/** By the media type that an archive opens with, or else by the name of a part. */
const ARCHIVES: [string, Kind][] = [
  ["opendocument.text", { name: "an OpenDocument text", format: "ODT" }],
  ["opendocument.spreadsheet", { name: "an OpenDocument spreadsheet (ODS)", advice: "save it as CSV" }],
  ["opendocument.presentation", { name: "an OpenDocument presentation (ODP)", advice: "save it as PPTX" }],
  ["opendocument.graphics", { name: "an OpenDocument drawing (ODG)", advice: "save it as PDF" }],
  ["META-INF/container.xml", { name: "an EPUB book", format: "EPUB" }],
  ["ppt/presentation.xml", { name: "a PowerPoint presentation", format: "PPTX" }],
  ["xl/workbook.", { name: "an Excel workbook (XLSX)", advice: "save it as CSV" }],
  ["word/document", { name: "a Word document", format: "DOCX" }],
  ["Index/Document.iwa", { name: "a Pages, Numbers or Keynote file", advice: "export it as DOCX, CSV or PPTX" }],
];

export const ENCRYPTED = "is encrypted; save a copy without the password";

const OFFICE_CONTAINER = "\xd0\xcf\x11\xe0";
/** By the name of a stream. Office also wraps a newer file that has a password in this container (MS-OFFCRYPTO). */
const OFFICE_STREAMS = [
  ["EncryptedPackage", ENCRYPTED],
  ["__substg1.0_", "is an Outlook message (.msg), which is not read; save it as EML"],
  ["PowerPoint Document", "is in an old Office format, PowerPoint's .ppt; save it as PPTX"],
  ["WordDocument", "is in an old Office format, Word's .doc; save it as DOCX"],
  ["Workbook", "is in an old Office format, Excel's .xls; save it as CSV"],
  ["", "is in an old Office format, such as .doc; save it as DOCX"],
];

export function unreadable(problem: string): GistqlError {
  return new GistqlError("BAD_USER_INPUT", problem);
}

/** Refuses bytes that are plainly of another kind than the format. */
export function checkKind(bytes: Buffer, format: Format): void {
  if (bytes.length === 0) throw unreadable("is empty");
  const opening = bytes.toString("latin1", 0, OPENING_LENGTH);
  if (opening.startsWith(OFFICE_CONTAINER)) {
    for (const [name, problem] of OFFICE_STREAMS) if (bytes.includes(name, 0, "utf16le")) throw unreadable(problem);
  }
  const isZip = opening.startsWith(ZIP);
  const kind = isZip ? kindOfArchive(bytes, opening) : OPENINGS.find(([pattern]) => pattern.test(opening))?.[1];
  if (!kind) {
    if (isZip && !ARCHIVE_FORMATS.includes(format)) throw unreadable("is a zip archive; unpack it first");
  } else if ("advice" in kind) throw unreadable(`is ${kind.name}, which is not read; ${kind.advice}`);
  else if (kind.format !== format) throw unreadable(`is ${kind.name}; give its format as ${kind.format}`);
}

/** Only the directory at the end is searched for parts, since a file may have one of another kind embedded in it. */
function kindOfArchive(bytes: Buffer, opening: string): Kind | undefined {
  const offsetAt = bytes.lastIndexOf("PK\x05\x06") + 16;
  const directory = bytes.subarray(offsetAt > 16 && offsetAt + 4 <= bytes.length ? bytes.readUInt32LE(offsetAt) : 0);
  return ARCHIVES.find(([mark]) => opening.includes(mark) || directory.includes(mark))?.[1];
}

/** The name of a charset that can be decoded, from any of its labels in the WHATWG Encoding Standard. */
export function charsetOf(label: string): string | undefined {
  const name = normalizeEncoding(label);
  return name && name !== "replacement" ? name : undefined;
}

/** A byte-order mark outweighs the charset. Unless `fatal`, a byte that is no character becomes U+FFFD. */
export function decodeText(bytes: Buffer, charset?: string | null, { fatal = true } = {}): string {
  if (bytes.length > constants.MAX_STRING_LENGTH) {
    const megabytes = Math.floor(constants.MAX_STRING_LENGTH / 2 ** 20);
    throw new GistqlError("LIMIT_EXCEEDED", `has more than ${megabytes} MB of text, which is the limit; split it`);
  }
  if (bytes.length > 0) checkKind(bytes, "PLAIN");
  const encoding = getBOMEncoding(bytes) ?? charset ?? "utf-8";
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal }).decode(bytes);
  } catch {
    throw notText(encoding);
  }
  if (fatal && text.includes("\0")) {
    throw unreadable(`holds NUL bytes, so it ${notText(encoding, "utf-16le").problem}`);
  }
  return text;
}

/** The command and the page put their own controls in the place of "give its charset". */
export function notText(encoding: string, example = "windows-1252"): GistqlError {
  const other = charsetOf(encoding) === example ? "shift_jis" : example;
  return unreadable(
    `is not ${encoding.toUpperCase()} text; if it is text, save it in UTF-8, or give its charset, such as ${other}`,
  );
}
