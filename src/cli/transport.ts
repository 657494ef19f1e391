import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { json } from "node:stream/consumers";
import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";
import { type ErrorCode, GistqlError, messageOf } from "../lib/errors.ts";

/** Runs a GraphQL operation, and throws its first error. */
export type Client = <Data>(query: string, variables?: Record<string, unknown>) => Promise<Data>;

export type Transport = (query: string, variables?: Record<string, unknown>) => Promise<FormattedExecutionResult>;

export function clientOver(transport: Transport): Client {
  return async <Data>(query: string, variables?: Record<string, unknown>) => {
    const { data, errors: [error] = [] } = await transport(query, variables);
    if (error) throw errorOf(error);
    return data as Data;
  };
}

export function errorOf({ message, extensions = {} }: GraphQLFormattedError): GistqlError {
  const { code = "BAD_USER_INPUT", field } = extensions as { code?: ErrorCode; field?: string };
  return new GistqlError(code, field ? message.slice(`${field}: `.length) : message, field);
}

export function throughSocket(socketPath: string): Transport {
  return async (query, variables) => {
    const headers = { "content-type": "application/json" };
    const call = request({ socketPath, path: "/graphql", method: "POST", headers, agent: false });
    try {
      const [response] = (await once(call.end(JSON.stringify({ query, variables })), "response")) as [IncomingMessage];
      return (await json(response)) as FormattedExecutionResult;
    } catch (error) {
      throw new GistqlError(
        "DATABASE_UNAVAILABLE",
        `The server that holds the database did not answer: ${messageOf(error)}`,
      );
    }
  };
}
