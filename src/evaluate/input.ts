import { z } from "zod";
import { check, type DocumentInput, documentSchema, textSchema } from "../engine/index.ts";
import { GistqlError } from "../lib/errors.ts";
import { asRead } from "../text/normalize.ts";
import { hasWords } from "../text/words.ts";

/** A value from a JSON Lines file. */
export interface Line {
  /** Its file and line, for errors. */
  name: string;
  value: unknown;
}

/** Ids are compared as text, so 7 and "7" are the same. */
export const idSchema = z.union([z.string(), z.number()], "expected a string or a number").transform(String);

export function checkLine<Schema extends z.ZodType>(schema: Schema, { name, value }: Line): z.output<Schema> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new GistqlError("BAD_USER_INPUT", "expected one JSON object on each line", name);
  }
  try {
    return check(schema, value);
  } catch (error) {
    return blame(name, error);
  }
}

/** Throws the error again, naming the line if the fault lies in the input. */
export function blame(line: string, error: unknown): never {
  if (!(error instanceof GistqlError) || error.code.endsWith("_UNAVAILABLE")) throw error;
  throw new GistqlError(error.code, error.field === "options" ? error.problem : error.message, line);
}

/** A cluster as its file gives it, less the documents and references that hold no word. */
export interface Entry {
  id: string;
  line: string;
  documents: DocumentInput[];
  references: string[];
}

const isText = (text: string | null): text is string => text !== null && hasWords(asRead(text));
const languageSchema = z
  .preprocess(
    (tag) => (typeof tag === "string" ? tag.trim().toLowerCase() || null : tag),
    documentSchema.shape.language,
  )
  .optional();

const clusterSchema = z.object({
  id: idSchema.nullish(),
  language: languageSchema,
  documents: z.array(
    z.preprocess(
      (document) => (typeof document === "string" || document === null ? { text: document } : document),
      z.object({ text: textSchema.nullable(), title: textSchema.nullish(), language: languageSchema }),
    ),
    'expected a list of documents, such as [{"text": "…"}]',
  ),
});

/** A lone text stands for a list of one, and those with no word are dropped. */
const textsSchema = (expected: string) =>
  z
    .preprocess(
      (texts) => (typeof texts === "string" ? [texts] : texts),
      z.array(textSchema.nullable(), `expected a list of ${expected}, such as ["…"]`),
    )
    .transform((texts) => texts.filter(isText));

const entrySchema = clusterSchema.extend({
  references: textsSchema("reference summaries").refine(
    (references) => references.length > 0,
    "needs at least one summary with a word in it",
  ),
});

const questionSchema = clusterSchema.extend({
  query: textSchema.refine(isText, "holds no words"),
  answers: textsSchema("answers"),
  supporting: textsSchema("sentences").nullish(),
});

/** With no answers, it is one that its documents cannot answer. */
export interface Question extends Omit<Entry, "references"> {
  query: string;
  answers: string[];
  /** The sentences that the answer rests on. */
  supporting: string[];
}

/** Going by its first line. One that has reference summaries too is scored against those. */
export function isQuestionSet([first]: Line[]): boolean {
  const { query, answers, references } = Object(first?.value);
  return (query ?? answers) !== undefined && !references?.length;
}

export function readEntries(lines: Line[]): Entry[] {
  return lines.map((line, at) => {
    const { references, ...cluster } = checkLine(entrySchema, line);
    return { ...clusterOf(cluster, line, at), references };
  });
}

export function readQuestions(lines: Line[]): Question[] {
  return lines.map((line, at) => {
    const { query, answers, supporting, ...cluster } = checkLine(questionSchema, line);
    return { ...clusterOf(cluster, line, at), query, answers, supporting: supporting ?? [] };
  });
}

/** Keys that it does not know are ignored. A cluster with no id is named by its number in the file, from 1. */
function clusterOf({ id, language, documents }: z.output<typeof clusterSchema>, line: Line, at: number) {
  return {
    id: id || String(at + 1),
    line: line.name,
    documents: documents.flatMap(({ text, title, language: own }) =>
      isText(text) ? { text, title, language: own ?? language } : [],
    ),
  };
}
