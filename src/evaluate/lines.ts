import { z } from "zod";
import { check } from "../engine/input.ts";
import { GistqlError } from "../errors.ts";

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
