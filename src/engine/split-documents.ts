import { GistqlError } from "../errors.ts";
import { timed } from "../observe.ts";
import { MOST_EXTRACTED_CHARACTERS } from "../text/formats/limits.ts";
import type { Unsplit } from "../text/formats/split-document.ts";
import { type Document, keepOutline } from "./document.ts";
import { check, type DocumentInput, proseSchema } from "./input.ts";
import type { TaskRunner } from "./task-runner.ts";

/** A document whose file, if it came as one, has been turned into text. */
export type ReadDocument = Omit<DocumentInput, "text" | "base64" | "format" | "cluster"> & Unsplit;

/** About 15 ms of splitting. */
const HEAVY_CHARACTERS = 100_000;

export async function splitDocuments(tasks: TaskRunner, inputs: DocumentInput[]): Promise<Document[]> {
  const documents: ReadDocument[] = [];
  let extracted = 0;
  // One at a time, so that a request with many files does not hold up the others.
  for (const [at, input] of inputs.entries()) {
    const document = await readDocument(tasks, input, at, MOST_EXTRACTED_CHARACTERS - extracted);
    if (document.isExtracted) extracted += document.text.length;
    documents.push(document);
  }
  return splitRead(tasks, documents);
}

/** `at` is its place in the request, and `room` is how many characters its file may hold. */
export async function readDocument(
  tasks: TaskRunner,
  { text, base64, format, cluster: _, ...rest }: DocumentInput,
  at: number,
  room = MOST_EXTRACTED_CHARACTERS,
): Promise<ReadDocument> {
  const file = { text, base64, format: format ?? "PLAIN" };
  if (text && file.format === "PLAIN") return { ...rest, text };
  const field = `documents[${at}].${text ? "text" : "base64"}`;
  const extract = await timed("read", () => tasks.files.read(file, field));
  if (typeof extract === "string") return { ...rest, text: check(proseSchema, extract, field) };
  if (extract.text.length > room) {
    const problem = `brings one request's files past the limit of ${MOST_EXTRACTED_CHARACTERS} characters of text`;
    throw new GistqlError("LIMIT_EXCEEDED", problem, field);
  }
  const { headings, pages, items, title } = extract;
  const structure = { headings, pages, ...(items.length > 0 && { items }) };
  return { ...rest, text: extract.text, title: rest.title ?? title, structure, isExtracted: true };
}

export async function splitRead(tasks: TaskRunner, documents: ReadDocument[]): Promise<Document[]> {
  const characters = documents.reduce((total, { text }) => total + text.length, 0);
  const texts = documents.map(({ text, title, language, structure, isExtracted }) => ({
    text,
    title,
    language,
    structure,
    isExtracted,
  }));
  const splits = await tasks.run(characters > HEAVY_CHARACTERS, "split", texts);
  return documents.map(({ isExtracted: _, ...document }, at) => {
    const { isHeading, ...split } = splits[at];
    keepOutline(split.spans, isHeading);
    return { ...document, ...split };
  });
}
