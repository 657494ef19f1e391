import { resolve } from "node:path";
import { z } from "zod";
import { check, type DocumentInput, documentSchema, instantSchema, nameSchema } from "../engine/input.ts";
import { splitDocuments } from "../engine/split-documents.ts";
import { TaskRunner } from "../engine/threads/task-runner.ts";
import { GistqlError } from "../lib/errors.ts";
import { CORPUS_FORMATS, type Format, formatOfPath, type ListFormat } from "../text/formats/formats.ts";
import type { DateOrder } from "./dates.ts";
import { restate } from "./field-names.ts";
import { nameOfFile, readDocumentFile, readJsonLines, STANDARD_INPUT } from "./files.ts";
import { createProgressBar, notify } from "./terminal.ts";

export interface Entry {
  /** The file, or the line or row of one. */
  name: string;
  document: DocumentInput & { text: string };
  /** That of the corpus from which it was exported. */
  encoder?: string | null;
}

export interface ReadingFlags {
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
  const tasks = new TaskRunner();
  const draw = createProgressBar();
  try {
    for (const [at, path] of paths.entries()) {
      try {
        for (const { name, value } of await valuesIn(path, flags)) {
          entries.push(await entryOf(tasks, name, value, flags).catch((error) => restate(error, [name])));
        }
      } catch (error) {
        if (!(error instanceof GistqlError) || paths.length === 1) throw error;
        failures.push(error);
      }
      if (paths.length > 1) draw("Reading", (at + 1) / paths.length, `${at + 1}/${paths.length}`);
    }
  } finally {
    await tasks.close();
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
  if (format === "JSONL") return readJsonLines(path);
  if (format === "CSV") return (await import("./csv.ts")).readCsv(path, flags.dates);
  // The whole path is the key: adding an edited file again replaces it, and a namesake elsewhere does not.
  const key = isPiped ? undefined : resolve(path);
  return [{ name: nameOfFile(path), value: { ...(await readDocumentFile(path, format)), key } }];
}

async function entryOf(tasks: TaskRunner, name: string, value: unknown, flags: ReadingFlags): Promise<Entry> {
  const { publishedAt, encoder, ...fields } = check(lineSchema, value, "documents[0]");
  const input = check(
    documentSchema,
    { ...fields, publishedAt: publishedAt ? new Date(publishedAt) : null },
    "documents[0]",
  );
  const { base64: _, format, ...document } = { ...input, cluster: input.cluster ?? flags.cluster };
  if (input.text && (format ?? "PLAIN") === "PLAIN")
    return { name, encoder, document: { ...document, text: input.text } };
  const [{ text, title, structure }] = await splitDocuments({ tasks }, [input]);
  return { name, encoder, document: { ...document, text, title, structure } };
}
