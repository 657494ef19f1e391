import type { ErrorRequestHandler } from "express";
import { type ErrorCode, GistqlError } from "../../errors.ts";
import type { Log } from "../../log.ts";
import { REQUEST_LIMITS } from "./protocol.ts";

const ANSWERS: Record<ErrorCode, [status: number, type: string]> = {
  BAD_USER_INPUT: [400, "invalid_request_error"],
  UNAUTHENTICATED: [401, "authentication_error"],
  FORBIDDEN: [403, "permission_error"],
  NOT_FOUND: [404, "invalid_request_error"],
  LIMIT_EXCEEDED: [413, "invalid_request_error"],
  OVERLOADED: [429, "rate_limit_error"],
  ENCODER_UNAVAILABLE: [503, "server_error"],
  DATABASE_UNAVAILABLE: [503, "server_error"],
  LLM_UNAVAILABLE: [503, "server_error"],
};

/** Answers with an error in OpenAI's shape, under gistql's codes. Only the log sees a fault's details. */
export function refuse(log: Log): ErrorRequestHandler {
  return (thrown, _, response, __) => {
    const error = thrown instanceof GistqlError ? thrown : fromBodyParser(thrown);
    if (!error) log.error({ requestId: response.locals.requestId, err: thrown }, "A request failed.");
    const [status, type] = error ? ANSWERS[error.code] : [500, "server_error"];
    const { message = "The encoder failed; its log has the cause.", code = "INTERNAL_SERVER_ERROR" } = error ?? {};
    response.locals.code = code;
    if (status === 429) response.set("retry-after", "1");
    response.status(status).json({ error: { message, type, param: error?.field ?? null, code } });
  };
}

/** The parser's own message may quote the body. */
function fromBodyParser({ status = 500 }: { status?: number }): GistqlError | undefined {
  if (status === 413) {
    return new GistqlError("LIMIT_EXCEEDED", `A request's body may have ${REQUEST_LIMITS.bodyBytes / 2 ** 20} MB.`);
  }
  return status < 500 ? new GistqlError("BAD_USER_INPUT", "The request's body cannot be read as JSON.") : undefined;
}
