import { graphql } from "graphql";
import { formatError } from "../api/errors.ts";
import { createSchema } from "../api/schema.ts";
import { createEngine, type Engine, readSettings, ServedElsewhere, type Store } from "../engine/index.ts";
import { terminalObservers } from "./terminal.ts";
import { type Client, clientOver, type Transport, throughSocket } from "./transport.ts";

export type { Client };

/** Commands use the API itself: in this process, or through the server that holds the embedded database. */
export async function withClient(work: (client: Client) => Promise<void>): Promise<void> {
  const engine = createEngine(readSettings(), terminalObservers());
  try {
    const transport = await engine.store().then(
      (store) => inProcess(engine, store),
      (error) => (error instanceof ServedElsewhere ? throughSocket(error.socket) : Promise.reject(error)),
    );
    await work(clientOver(transport));
  } finally {
    await engine.close();
  }
}

function inProcess(engine: Engine, store: Store): Transport {
  const schema = createSchema();
  const rethrow = (fault: unknown) => {
    throw fault;
  };
  return async (source, variableValues) => {
    const { data, errors } = await graphql({ schema, source, variableValues, contextValue: { engine, store } });
    return { data, errors: errors?.map((error) => formatError(error.toJSON(), error, rethrow)) };
  };
}
