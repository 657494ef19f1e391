import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { GistqlError } from "../lib/errors.ts";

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
