import { createHash } from "node:crypto";
import { GistqlError } from "../lib/errors.ts";
import { timed } from "../lib/observe.ts";
import { isEncodedMail, MAX_EXTRACTED_CHARACTERS } from "../text/formats/formats.ts";
import type { Unsplit } from "../text/split-document.ts";
import { type Content, type Document, keepOutline } from "./document.ts";
import { check, type DocumentInput, isBlankRefusal, proseSchema } from "./input.ts";
import type { Memory } from "./memory.ts";
import type { SummaryServices } from "./services.ts";

type Splitting = Pick<SummaryServices, "tasks" | "caller">;

/** A document whose file, if it came as one, has been turned into text. */
export type ReadDocument = Omit<DocumentInput, "text" | "base64" | "charset" | "format" | "cluster"> & Unsplit;

/** About 15 ms of splitting. */
const HEAVY_CHARACTERS = 100_000;

export async function splitDocuments(services: Splitting, inputs: DocumentInput[]): Promise<Document[]> {
  return splitRead(services, await readEach(inputs, (input, at, room) => readDocument(services, input, at, room)));
}

/** The same for a summary. A blank document keeps its place, with no sentences, unless all are blank. */
export async function splitPassages(services: Splitting, inputs: DocumentInput[], memory: Memory): Promise<Document[]> {
  const contents = await memory.remember(
    `split ${digestOf(inputs)}`,
    // A string can be a slice of a far longer one, which a cache would keep alive. A copy is not.
    () => splitContents(services, structuredClone(inputs.map(contentOf))),
  );
  return inputs.map(({ url, publishedAt, metadata, key }, at) => ({
    ...contents[at],
    url,
    publishedAt,
    metadata,
    key,
  }));
}

function contentOf({
  url: _url,
  publishedAt: _at,
  metadata: _data,
  key: _key,
  cluster: _cluster,
  ...content
}: DocumentInput) {
  return content;
}

function digestOf(inputs: DocumentInput[]): string {
  const digest = createHash("sha256");
  for (const { text, base64, ...rest } of inputs.map(contentOf)) {
    digest.update(JSON.stringify([rest, text?.length, base64?.length])).update(text ?? base64 ?? "");
  }
  return digest.digest("base64");
}

async function splitContents(services: Splitting, inputs: DocumentInput[]): Promise<Content[]> {
  const refusals = new Map<number, GistqlError>();
  const read = await readEach(inputs, async (input, at, room) => {
    try {
      if (typeof input.text === "string") check(proseSchema, input.text, `documents[${at}].text`);
      return await readDocument(services, input, at, room);
    } catch (error) {
      if (!isBlankRefusal(error)) throw error;
      refusals.set(at, error);
      const {
        text,
        format,
        base64: _bytes,
        charset: _charset,
        cluster: _cluster,
        structure: _structure,
        ...rest
      } = input;
      return { ...rest, text: (format ?? "PLAIN") === "PLAIN" ? (text ?? "") : "" };
    }
  });
  if (refusals.size === inputs.length) throw refusals.get(0);
  const worded = read.filter((_, at) => !refusals.has(at));
  const split = await splitRead(services, worded);
  let next = 0;
  return read.map((document, at) =>
    refusals.has(at) ? { ...document, language: document.language ?? "und", spans: [] } : split[next++],
  );
}

/** One at a time, so that a request with many files does not hold up the others. */
async function readEach(
  inputs: DocumentInput[],
  read: (input: DocumentInput, at: number, room: number) => Promise<ReadDocument>,
): Promise<ReadDocument[]> {
  const documents: ReadDocument[] = [];
  let extracted = 0;
  for (const [at, input] of inputs.entries()) {
    const document = await read(input, at, MAX_EXTRACTED_CHARACTERS - extracted);
    if (document.isExtracted) extracted += document.text.length;
    documents.push(document);
  }
  return documents;
}

/** `at` is its place in the request, and `room` is how many characters its file may hold. */
export async function readDocument(
  { tasks, caller }: Splitting,
  { text, base64, charset, format, cluster: _, ...rest }: DocumentInput,
  at: number,
  room = MAX_EXTRACTED_CHARACTERS,
): Promise<ReadDocument> {
  const file = { text, base64, charset, format: format ?? "PLAIN" };
  const field = `documents[${at}].${text ? "text" : "base64"}`;
  const isGiven = text && file.format === "PLAIN";
  const extract = isGiven ? text : await timed("read", () => tasks.files.read(file, field, caller?.signal));
  if (typeof extract === "string") {
    if (isEncodedMail(extract))
      throw new GistqlError("BAD_USER_INPUT", "is a mail's source; give its format as EML", field);
    return { ...rest, text: isGiven ? extract : check(proseSchema, extract, field) };
  }
  if (extract.text.length > room) {
    const problem = `brings one request's files past the limit of ${MAX_EXTRACTED_CHARACTERS} characters of text`;
    throw new GistqlError("LIMIT_EXCEEDED", problem, field);
  }
  const { text: extracted, title, items, ...marks } = extract;
  const structure = { ...marks, ...(items.length > 0 && { items }) };
  return { ...rest, text: extracted, title: rest.title ?? title, structure, isExtracted: true };
}

export async function splitRead({ tasks, caller }: Splitting, documents: ReadDocument[]): Promise<Document[]> {
  const characters = documents.reduce((total, { text }) => total + text.length, 0);
  const texts = documents.map(({ text, title, language, structure, isExtracted }) => ({
    text,
    title,
    language,
    structure,
    isExtracted,
  }));
  const splits = await tasks.split(texts, characters > HEAVY_CHARACTERS, caller?.signal);
  return documents.map(({ isExtracted: _, ...document }, at) => {
    const { isHeading, ...split } = splits[at];
    keepOutline(split.spans, isHeading);
    return { ...document, ...split };
  });
}
