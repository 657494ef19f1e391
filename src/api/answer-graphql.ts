import { type ApolloServer, HeaderMap } from "@apollo/server";
import type { Request, RequestHandler } from "express";
import type { Engine, Store } from "../engine/index.ts";
import { GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import type { Exchange } from "./apollo.ts";
import type { InFlight } from "./limits/in-flight.ts";
import type { Limits } from "./limits/limits.ts";
import { Meter } from "./limits/meter.ts";
import { readBody } from "./limits/read-body.ts";
import type { Query } from "./limits/read-query.ts";
import { writeJson } from "./write-json.ts";

export interface GraphqlParts {
  apollo: ApolloServer<Exchange>;
  engine: Engine;
  store: Store;
  readQuery(text: string): Query;
  limits: Limits;
  inFlight: InFlight;
  log: Log;
}

/** A client that neither sends nor reads must not keep its place among the requests in flight. */
const IDLE_MS = 60_000;

const UNWANTED = new GistqlError("OVERLOADED", "Nobody waits for the reply.");

/** Takes a request through the limits, and then through Apollo. */
export function answerGraphql({
  apollo,
  engine,
  store,
  readQuery,
  limits,
  inFlight,
  log,
}: GraphqlParts): RequestHandler {
  return async (request, response) => {
    const ticket = inFlight.enter(limits.inFlight);
    const { locals } = response;
    const meter = new Meter(limits, ticket, Boolean(locals.isReadOnly));
    // After a reply with errors too, since a field's failure can leave its siblings running.
    response.on("close", () => (locals.code || !response.writableEnded) && meter.end(UNWANTED));
    // The ticket outlasts a client that leaves, until its work has really ended.
    try {
      request.socket.setTimeout(IDLE_MS);
      const body = request.method === "POST" ? await readBody(request, limits, ticket) : undefined;
      request.socket.setTimeout(0);
      const search = request.url.replace(/^[^?]*/, "");
      const text = body === undefined ? new URLSearchParams(search).get("query") : (body as { query?: unknown })?.query;
      let largeResult: object | undefined;
      const exchange: Exchange = {
        engine,
        store,
        caller: meter,
        meter,
        query: typeof text === "string" && text ? readQuery(text) : undefined,
        locals,
        onFault: (err) => log.error({ requestId: locals.requestId, err }, "A field failed."),
        onLargeResult(result) {
          largeResult = result;
        },
      };
      const reply = await apollo.executeHTTPGraphQLRequest({
        httpGraphQLRequest: { method: request.method, headers: headersOf(request), search, body },
        context: async () => exchange,
      });
      if (meter.refusal) throw meter.refusal;
      const { status = 200 } = reply;
      // Apollo refuses a request that is not GraphQL before any plugin hears of it.
      if (status >= 400) locals.code ??= "BAD_REQUEST";
      response.status(status).setHeaders(new Map([...reply.headers, ["cache-control", "no-store"]]));
      if (!largeResult) return void response.end((reply.body as { string: string }).string);
      request.socket.setTimeout(IDLE_MS);
      // It fails only if the client leaves.
      await writeJson(response, largeResult).catch(() => {});
    } finally {
      ticket.release();
    }
  };
}

function headersOf({ headers }: Request): HeaderMap {
  const map = new HeaderMap();
  for (const [name, value] of Object.entries(headers)) map.set(name, String(value));
  return map;
}
