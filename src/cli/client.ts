import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { json } from "node:stream/consumers";
import { type FormattedExecutionResult, graphql } from "graphql";
import { formatError } from "../api/format-error.ts";
import { createSchema } from "../api/schema.ts";
import {
  createEngine,
  type Engine,
  type ErrorCode,
  GistqlError,
  readSettings,
  ServedElsewhere,
} from "../engine/index.ts";
import { terminalObservers } from "./terminal.ts";

/** Runs a GraphQL operation, and throws its first error. */
export type Client = <Data>(query: string, variables?: Record<string, unknown>) => Promise<Data>;

type Transport = (query: string, variables?: Record<string, unknown>) => Promise<FormattedExecutionResult>;

/** Commands use the API itself: in this process, or through the server that holds the embedded database. */
export async function withClient(work: (client: Client) => Promise<void>): Promise<void> {
  let engine: Engine;
  try {
    engine = await createEngine(readSettings(), terminalObservers());
  } catch (error) {
    if (error instanceof ServedElsewhere) return work(clientOver(throughSocket(error.socket)));
    throw error;
  }
  try {
    await work(clientOver(inProcess(engine)));
  } finally {
    await engine.close();
  }
}

function clientOver(transport: Transport): Client {
  return async <Data>(query: string, variables?: Record<string, unknown>) => {
    const { data, errors: [error] = [] } = await transport(query, variables);
    if (!error) return data as Data;
    const { code = "BAD_USER_INPUT", field } = (error.extensions ?? {}) as { code?: ErrorCode; field?: string };
    throw new GistqlError(code, field ? error.message.slice(`${field}: `.length) : error.message, field);
  };
}

function inProcess(engine: Engine): Transport {
  const schema = createSchema();
  const rethrow = (fault: unknown) => {
    throw fault;
  };
  return async (source, variableValues) => {
    const { data, errors } = await graphql({ schema, source, variableValues, contextValue: { engine } });
    return { data, errors: errors?.map((error) => formatError(error.toJSON(), error, rethrow)) };
  };
}

function throughSocket(socketPath: string): Transport {
  return async (query, variables) => {
    const headers = { "content-type": "application/json" };
    const call = request({ socketPath, path: "/graphql", method: "POST", headers, agent: false });
    const [response] = (await once(call.end(JSON.stringify({ query, variables })), "response")) as [IncomingMessage];
    return (await json(response)) as FormattedExecutionResult;
  };
}
