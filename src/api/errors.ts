import type { ErrorRequestHandler } from "express";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { type ErrorCode, GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import { InvalidQuery } from "./limits/shape.ts";

export const FAULT_MESSAGE = "The server failed; its log has the cause.";

/** Gives our errors their code and field. A fault's own message may quote SQL or paths, so only `onFault` sees it. */
export function formatError(
  formatted: GraphQLFormattedError,
  error: unknown,
  onFault: (fault: unknown) => void,
): GraphQLFormattedError {
  const cause = error instanceof GraphQLError && error.path ? error.originalError : error;
  if (cause instanceof GistqlError) return { ...formatted, extensions: { code: cause.code, field: cause.field } };
  if (cause instanceof GraphQLError) return formatted;
  onFault(cause);
  return {
    ...formatted,
    message: FAULT_MESSAGE,
    extensions: { code: "INTERNAL_SERVER_ERROR" },
  };
}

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
