import { GistqlError } from "../lib/errors.ts";

/** Restates an API error in the command's own terms: a file for a document, and a flag for an option. */
export function restate(error: unknown, documentNames: string[]): never {
  if (!(error instanceof GistqlError) || !error.field) throw error;
  const field = error.field
    .replace(/^options(?:\.parameters)?\.(\w*).*/, (_, name) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`)
    .replace(
      /^documents\[(\d+)\](?:\.text|\.base64|\.(.+))?$/,
      (_, at, inner) => documentNames[at] + (inner ? `: ${inner}` : ""),
    );
  throw new GistqlError(error.code, error.problem, field);
}
