import type { ErrorRequestHandler } from "express";
import { type ErrorCode, GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import { FAULT_MESSAGE } from "./format-error.ts";
import { InvalidQuery } from "./limits/read-query.ts";

const STATUSES: Record<ErrorCode, number> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  LIMIT_EXCEEDED: 413,
  OVERLOADED: 503,
  ENCODER_UNAVAILABLE: 503,
  DATABASE_UNAVAILABLE: 503,
  LLM_UNAVAILABLE: 503,
};

/** A request that is refused whole still gets errors in GraphQL's shape. */
export function refuse(log: Log): ErrorRequestHandler {
  return (error, _, response, __) => {
    const { requestId } = response.locals;
    const send = (status: number, code: string, errors: object[], more = {}) => {
      if (response.closed) return;
      response.locals.code = code;
      if (status === 503) response.set("retry-after", "1");
      response.status(status).json({ errors: errors.map((one) => ({ ...one, extensions: { code, ...more } })) });
    };
    if (error instanceof GistqlError) return send(STATUSES[error.code], error.code, [{ message: error.message }]);
    if (error instanceof InvalidQuery)
      return send(
        400,
        error.code,
        error.errors.map((one) => one.toJSON()),
      );
    log.error({ requestId, err: error }, "A request failed.");
    send(500, "INTERNAL_SERVER_ERROR", [{ message: FAULT_MESSAGE }], { requestId });
  };
}
