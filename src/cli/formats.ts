import { extname } from "node:path";
import { InvalidArgumentError } from "commander";
import { FORMATS, type Format } from "../text/formats/format.ts";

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

export const parseFormat = parserAmong(FORMATS);
export const parseCorpusFormat = parserAmong(CORPUS_FORMATS);

/** Takes a format's name or one of its extensions. */
function parserAmong<Name extends Format | ListFormat>(formats: readonly Name[]) {
  return (name: string): Name => {
    const format = formats.find((known) => known === name.toUpperCase()) ?? formatOfPath(`file.${name}`, formats);
    if (!format) throw new InvalidArgumentError(`Choose from ${formats.join(", ").toLowerCase()}.`);
    return format;
  };
}
