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

const entrySchema = z.object({
  id: idSchema.nullish(),
  language: languageSchema,
  documents: z.array(
    z.preprocess(
      (document) => (typeof document === "string" || document === null ? { text: document } : document),
      z.object({ text: textSchema.nullable(), title: textSchema.nullish(), language: languageSchema }),
    ),
    'expected a list of documents, such as [{"text": "…"}]',
  ),
  references: z
    .preprocess(
      (references) => (typeof references === "string" ? [references] : references),
      z.array(textSchema.nullable(), 'expected a list of reference summaries, such as ["…"]'),
    )
    .transform((references) => references.filter(isText))
    .refine((references) => references.length > 0, "needs at least one summary with a word in it"),
});

/** Keys that it does not know are ignored. A cluster with no id is named by its number in the file, from 1. */
export function readEntries(lines: Line[]): Entry[] {
  return lines.map((line, at) => {
    const { id, language, documents, references } = checkLine(entrySchema, line);
    return {
      id: id || String(at + 1),
      line: line.name,
      documents: documents.flatMap(({ text, title, language: own }) =>
        isText(text) ? { text, title, language: own ?? language } : [],
      ),
      references,
    };
  });
}
