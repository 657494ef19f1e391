import { resolve } from "node:path";
import { z } from "zod";
import { unique } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import {
  type CheckedDocument,
  check,
  documentSchema,
  type Extractor,
  instantSchema,
  MAX_DOCUMENTS,
  nameSchema,
  openExtractor,
  refuseKeyClashes,
} from "../library/commands.ts";
import type { Corpora } from "../library/index.ts";
import { CORPUS_FORMATS, type Format, formatOfPath, type ListFormat } from "../text/formats/formats.ts";
import type { DateOrder } from "./csv.ts";
import { restate } from "./errors.ts";
import {
  listFiles,
  nameOfFile,
  readDocumentFile,
  readJsonLines,
  STANDARD_INPUT,
  type TextFlags,
  withOthers,
} from "./files.ts";
import { createProgressBar, notify, print, withEngine } from "./terminal.ts";

export async function addToCorpus(name: string, paths: string[], flags: ReadingFlags & { encoder?: string }) {
  // Everything is read and checked first, so that one bad file stores nothing.
  const entries = await readEntries(await listFiles(paths, CORPUS_FORMATS), flags);
  refuseKeyClashes(
    entries.map(({ document }) => document),
    (at) => entries[at].name,
  );

  await withEngine(async ({ corpora, documents }) => {
    const encoder = flags.encoder ?? (await exportedEncoder(corpora, name, entries));
    if (encoder) await corpora.create(name, { encoder });
    const batches = batchesToAdd(entries);
    const draw = createProgressBar();
    let added = 0;
    for (const batch of batches) {
      const names = batch.map((entry) => entry.name);
      const inputs = batch.map(({ document }) => document);
      await documents.add(name, inputs).catch((error) => restate(error, names));
      added += batch.length;
      if (batches.length > 1) draw("Adding", added / entries.length, `${added}/${entries.length}`);
    }
    const { documentCount, pendingClusters } = await corpora.get(name);
    await print(`Added ${added} to ${name}, which now holds ${documentCount}.`);
    if (pendingClusters) notify(`Note: ${pendingClusters} of its clusters are not in its parameters yet.`);
  });
}

/** The encoder that an export names, if the corpus is new. One that exists keeps its own. */
async function exportedEncoder(corpora: Corpora, name: string, entries: Entry[]): Promise<string | undefined> {
  const named = unique(entries.flatMap(({ encoder }) => encoder ?? []));
  if (named.length === 0) return undefined;
  const found = await corpora.get(name).catch((error) => {
    if (error.code !== "NOT_FOUND") throw error;
  });
  if (found) {
    const own = found.encoder;
    if (named.some((encoder) => encoder !== own)) notify(`Note: ${name} keeps its own encoder, ${own}.`);
    return undefined;
  }
  if (named.length === 1) return named[0];
  throw new GistqlError("BAD_USER_INPUT", `is needed, since the files name ${named.join(" and ")}`, "--encoder");
}

interface Entry {
  /** The file, or the line or row of one. */
  name: string;
  document: CheckedDocument & { text: string };
  /** That of the corpus from which it was exported. */
  encoder?: string | null;
}

interface ReadingFlags extends TextFlags {
  cluster?: string;
  format?: Format | ListFormat;
  dates?: DateOrder;
}

/** Databases and Python write a space before the time, and an offset with no colon. */
const asIso = (time: unknown) =>
  typeof time === "string"
    ? time.replace(" ", "T").replace(/(?<=T.*[+-]\d\d)(\d\d)?$/, (_, minutes = "00") => `:${minutes}`)
    : time;

const lineSchema = z.looseObject({
  publishedAt: z.preprocess(asIso, instantSchema.nullish()).optional(),
  encoder: nameSchema.nullish(),
});

/** The documents in some files, checked and as plain text. Every file that cannot be read is named. */
export async function readEntries(paths: string[], flags: ReadingFlags): Promise<Entry[]> {
  const entries: Entry[] = [];
  const failures: GistqlError[] = [];
  const extractor = await openExtractor();
  const draw = createProgressBar();
  try {
    for (const [at, path] of paths.entries()) {
      try {
        for (const { name, value } of await valuesIn(path, flags)) {
          entries.push(await entryOf(extractor, name, value, flags).catch((error) => restate(error, [name])));
        }
      } catch (error) {
        if (!(error instanceof GistqlError) || paths.length === 1) throw error;
        failures.push(error);
      }
      if (paths.length > 1) draw("Reading", (at + 1) / paths.length, `${at + 1}/${paths.length}`);
    }
  } finally {
    await extractor.close();
  }
  if (failures.length === 0) return entries;
  for (const { message } of failures) notify(message);
  throw new GistqlError(
    failures[0].code,
    `${failures.length} of ${paths.length} files could not be read, so nothing was added`,
  );
}

async function valuesIn(path: string, flags: ReadingFlags): Promise<{ name: string; value: unknown }[]> {
  const isPiped = path === STANDARD_INPUT;
  const format =
    flags.format ?? formatOfPath(path, CORPUS_FORMATS) ?? (isPiped || /\.json$/i.test(path) ? "JSONL" : "PLAIN");
  if (format === "JSONL") return readJsonLines(path, flags);
  if (format === "CSV") return (await import("./csv.ts")).readCsv(path, flags);
  // The whole path is the key: adding an edited file again replaces it, and a namesake elsewhere does not.
  const key = isPiped ? undefined : resolve(path);
  return [{ name: nameOfFile(path), value: { ...(await readDocumentFile(path, { ...flags, format })), key } }];
}

async function entryOf(extractor: Extractor, name: string, value: unknown, flags: ReadingFlags): Promise<Entry> {
  const { publishedAt, encoder, ...fields } = check(lineSchema, value, "documents[0]");
  const isField = ([key]: [string, unknown]) => Object.hasOwn(documentSchema.shape, key);
  const known = Object.fromEntries(Object.entries(fields).filter(isField));
  const others = Object.entries(fields).filter((entry) => !isField(entry));
  const input = check(
    documentSchema,
    { ...known, metadata: withOthers(known.metadata, others), publishedAt: publishedAt ? new Date(publishedAt) : null },
    "documents[0]",
  );
  const { base64: _, charset: _charset, format, ...document } = { ...input, cluster: input.cluster ?? flags.cluster };
  if (input.text && (format ?? "PLAIN") === "PLAIN")
    return { name, encoder, document: { ...document, text: input.text } };
  return { name, encoder, document: { ...document, ...(await extractor.extract(input)) } };
}

const USUAL_DOCUMENTS = 50;
const MAX_CHARACTERS = 2_000_000;

/**
 * Divides documents into writes, in their order. A write measures anew each cluster that it touches, so a batch may be
 * as large as those clusters have grown by then. That keeps the whole work in proportion to the input.
 */
export function batchesToAdd(entries: Entry[]): Entry[][] {
  const batches: Entry[][] = [];
  const sent = new Map<string, number>();
  for (let next = 0; next < entries.length; ) {
    const batch: Entry[] = [];
    const touched = new Set<string>();
    let measuredAgain = 0;
    let characters = 0;
    do {
      const { cluster, text } = entries[next].document;
      if (cluster) {
        const size = sent.get(cluster) ?? 0;
        if (!touched.has(cluster)) measuredAgain += size;
        touched.add(cluster);
        sent.set(cluster, size + 1);
      }
      characters += text.length;
      batch.push(entries[next++]);
    } while (
      next < entries.length &&
      batch.length < Math.min(Math.max(USUAL_DOCUMENTS, measuredAgain), MAX_DOCUMENTS) &&
      characters + entries[next].document.text.length <= MAX_CHARACTERS
    );
    batches.push(batch);
  }
  return batches;
}
