import { extname } from "node:path";
import { FORMATS, type Format } from "./format.ts";

/** A file that lists many documents. */
export type ListFormat = (typeof LIST_FORMATS)[number];

const LIST_FORMATS = ["JSONL", "CSV"] as const;
const EXTENSIONS: Record<Format | ListFormat, string[]> = {
  PLAIN: [".txt", ".text"],
  MARKDOWN: [".md", ".markdown"],
  HTML: [".html", ".htm", ".xhtml"],
  PDF: [".pdf"],
  DOCX: [".docx"],
  JSONL: [".jsonl", ".ndjson"],
  CSV: [".csv", ".tsv"],
};

export const CORPUS_FORMATS = [...FORMATS, ...LIST_FORMATS];

export function formatOfPath<Name extends Format | ListFormat>(path: string, among: readonly Name[]): Name | undefined {
  return among.find((format) => EXTENSIONS[format].includes(extname(path).toLowerCase()));
}

export function extensionsOf(formats: readonly (Format | ListFormat)[]): string {
  return formats.map((format) => EXTENSIONS[format][0]).join(", ");
}
