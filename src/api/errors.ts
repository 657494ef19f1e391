import { unwrapResolverError } from "@apollo/server/errors";
import type { ErrorRequestHandler } from "express";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { type ErrorCode, FAULT_MESSAGE, GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";

/** Gives our errors their code and field. A fault's own message may quote SQL or paths, so only `onFault` sees it. */
export function formatError(
  formatted: GraphQLFormattedError,
  error: unknown,
  onFault: (fault: unknown) => void,
): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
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
    const send = (status: number, message: string, extensions: { code: string; requestId?: string }) => {
      if (response.closed) return;
      response.locals.code = extensions.code;
      if (status === 503) response.set("retry-after", "1");
      response.status(status).json({ errors: [{ message, extensions }] });
    };
    if (error instanceof GistqlError) return send(STATUSES[error.code], error.message, { code: error.code });
    log.error({ requestId, err: error }, "A request failed.");
    send(500, FAULT_MESSAGE, { code: "INTERNAL_SERVER_ERROR", requestId });
  };
}
