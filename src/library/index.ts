// The package's entry point. Whatever it does not export is private.

export type * from "../engine/results.ts";
export { type ErrorCode, GistqlError } from "../lib/errors.ts";
export { createEngine } from "./create-engine.ts";
export { readDocument } from "./read-document.ts";
export type * from "./types/corpora.ts";
export type * from "./types/documents.ts";
export type * from "./types/engine.ts";
export type * from "./types/requests.ts";
export type * from "./types/settings.ts";
