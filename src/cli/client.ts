import { graphql } from "graphql";
import { formatError } from "../api/errors.ts";
import { createSchema } from "../api/schema.ts";
import { createEngine, type Engine, readSettings, ServedElsewhere } from "../engine/index.ts";
import { terminalObservers } from "./terminal.ts";
import { type Client, clientOver, type Transport, throughSocket } from "./transport.ts";

export type { Client };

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
