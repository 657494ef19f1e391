export type ErrorCode =
  | "BAD_USER_INPUT"
  | "NOT_FOUND"
  | "LIMIT_EXCEEDED"
  | "UNAUTHENTICATED"
  | "FORBIDDEN"
  | "OVERLOADED"
  | "ENCODER_UNAVAILABLE"
  | "DATABASE_UNAVAILABLE"
  | "LLM_UNAVAILABLE";

/** A failure whose message is written for the caller. Any other error is a fault, and its details stay private. */
export class GistqlError extends Error {
  override readonly name = "GistqlError";

  constructor(
    readonly code: ErrorCode,
    readonly problem: string,
    /** The input at fault, such as `documents[2].text`. */
    readonly field?: string,
  ) {
    super(field ? `${field}: ${problem}` : problem);
  }
}

export const FAULT_MESSAGE = "The server failed; its log has the cause.";

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // fetch says only "fetch failed", and a refused connection to several addresses has no message at all.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error.cause instanceof Error ? `${error.message} (${messageOf(error.cause)})` : error.message;
}

/** Undefined if it is not JSON. The parser's error would quote the text, and a server's reply may quote the request. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
