import { constants } from "node:buffer";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { GistqlError } from "../../lib/errors.ts";
import type { Format } from "./formats.ts";

/** How the files that people mistake for another kind begin. */
const SIGNATURES: { opening: string; format?: Format; problem: string }[] = [
  { opening: "%PDF-", format: "PDF", problem: "is a PDF; give its format as PDF" },
  {
    opening: "PK\x03\x04",
    format: "DOCX",
    problem: "is a zip archive; if it is a Word document, give its format as DOCX, and save a workbook as CSV",
  },
  { opening: "{\\rtf", problem: "is RTF, which is not read; save it as DOCX" },
];
const OFFICE_CONTAINER = "\xd0\xcf\x11\xe0";

export function unreadable(problem: string): GistqlError {
  return new GistqlError("BAD_USER_INPUT", problem);
}

/** Refuses bytes that are plainly of another kind than the format. */
export function checkKind(bytes: Buffer, format: Format): void {
  if (bytes.length === 0) throw unreadable("is empty");
  const start = bytes.toString("latin1", 0, 8);
  if (start.startsWith(OFFICE_CONTAINER)) {
    // Word wraps a DOCX that has a password in the container of its old format (MS-OFFCRYPTO).
    throw unreadable(
      bytes.includes("EncryptedPackage", 0, "utf16le")
        ? "is encrypted; save a copy without the password"
        : "is in an old Office format, such as .doc; save it as DOCX",
    );
  }
  const signature = SIGNATURES.find(({ opening }) => start.startsWith(opening));
  if (signature && signature.format !== format) throw unreadable(signature.problem);
}

export function decodeText(bytes: Buffer, encoding: string = getBOMEncoding(bytes) ?? "utf-8"): string {
  if (bytes.length > constants.MAX_STRING_LENGTH) {
    const megabytes = Math.floor(constants.MAX_STRING_LENGTH / 2 ** 20);
    throw new GistqlError("LIMIT_EXCEEDED", `has more than ${megabytes} MB of text, which is the limit; split it`);
  }
  if (bytes.length > 0) checkKind(bytes, "PLAIN");
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw unreadable(`is not ${encoding.toUpperCase()} text; if it is text, save it in UTF-8`);
  }
  if (text.includes("\0"))
    throw unreadable("holds NUL bytes, so it is not UTF-8 text; if it is text, save it in UTF-8");
  return text;
}
