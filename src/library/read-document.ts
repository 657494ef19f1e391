import { readFile } from "node:fs/promises";
import { FORMATS, formatOfPath } from "../text/formats/formats.ts";
import type { DocumentInput, Format } from "./types/documents.ts";

/**
 * A file as a document. Its format is the one given, or else its extension's, or else plain text. A document itself
 * cannot name a path, so that a program may pass on its users' documents without exposing its disk.
 */
export async function readDocument(path: string, format?: Format): Promise<DocumentInput> {
  return { base64: await readFile(path, "base64"), format: format ?? formatOfPath(path, FORMATS) ?? "PLAIN" };
}
