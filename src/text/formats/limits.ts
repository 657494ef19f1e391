import { GistqlError } from "../../errors.ts";

const MB = 2 ** 20;

export const MOST_UNPACKED_BYTES = 100 * MB;
export const MOST_PAGES = 10_000;
/** Of HTML elements. The time to find an article grows much faster than their depth. */
export const MOST_NESTING = 256;
/** Over all the files of one request. A small archive can hold a great deal of text. */
export const MOST_EXTRACTED_CHARACTERS = 20_000_000;
export const MOST_READING_SECONDS = 120;
export const MOST_READING_MB = 2048;

export function unpacksTooLarge(): GistqlError {
  return new GistqlError("LIMIT_EXCEEDED", `unpacks to more than ${MOST_UNPACKED_BYTES / MB} MB, which is the limit`);
}
