import { InvalidArgumentError } from "commander";
import type { SentenceRef } from "../library/index.ts";
import { METHOD_NAMES, METHODS } from "../summarize/methods.ts";
import { CORPUS_FORMATS, FORMATS, type Format, formatOfPath, type ListFormat } from "../text/formats/formats.ts";

export function parseWholeNumber(text: string): number {
  if (/^-?\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number.");
}

export function parseNumber(text: string): number {
  if (/^-?(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a number, such as 0.2.");
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Expected a port from 0 to 65535.");
}

export function parseMethod(text: string): string {
  const method = text.toUpperCase().replaceAll("-", "_");
  if (method in METHODS) return method;
  throw new InvalidArgumentError(`Expected one of ${METHOD_NAMES.join(", ")}.`);
}

/** Sentences as --explain numbers them, from 1: "3" in the first document, "2:3" in the second. */
export function parseSentences(text: string, earlier: SentenceRef[] = []): SentenceRef[] {
  const named = text.split(",").map((item) => {
    const [, document = 1, sentence] = /^(?:([1-9]\d{0,8}):)?([1-9]\d{0,8})$/.exec(item.trim()) ?? [];
    if (!sentence)
      throw new InvalidArgumentError("Expected SENTENCE or DOCUMENT:SENTENCE, counted from 1, such as 2:3.");
    return { documentIndex: Number(document) - 1, index: Number(sentence) - 1 };
  });
  return [...earlier, ...named];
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
