import { ApolloServer, type ApolloServerPlugin, type GraphQLRequestListener, HeaderMap } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { Request, RequestHandler } from "express";
import { type GraphQLSchema, valueFromASTUntyped } from "graphql";
import type { Engine } from "../engine/index.ts";
import { GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import { formatError } from "./errors.ts";
import { checkEstimate, Meter, type Metered } from "./limits/cost.ts";
import type { InFlight, Limits } from "./limits/limits.ts";
import { type Query, readBody } from "./limits/shape.ts";
import type { Context } from "./parents.ts";
import { isSmall, writeJson } from "./write-json.ts";

/** One request on its way through Apollo. */
interface Exchange extends Context, Metered {
  locals: Express.Locals;
  onFault(fault: unknown): void;
  /** Takes a result that is too large for Apollo to write in one piece. */
  onLargeResult(result: object): void;
}

export function createApollo(schema: GraphQLSchema): ApolloServer<Exchange> {
  const plugin: ApolloServerPlugin<Exchange> = {
    requestDidStart: async () => listener,
    unexpectedErrorProcessingRequest: async ({ requestContext, error }) => requestContext.contextValue.meter.end(error),
  };
  const ignore = () => {};
  return new ApolloServer<Exchange>({
    schema,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    documentStore: null,
    // Its lines quote errors. Faults reach our own log.
    logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    formatError: (formatted, error) => formatError(formatted, error, ignore),
    plugins: [
      plugin,
      // The first three would reach Apollo's hosts.
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginCacheControlDisabled(),
    ],
  });
}

const listener: GraphQLRequestListener<Exchange> = {
  async didResolveSource(context) {
    // Given a document, Apollo neither parses nor validates.
    Object.assign(context, { document: context.contextValue.query?.document });
  },

  /** This is the very operation that will run, however the request named it. */
  async didResolveOperation({ operation, schema, request, contextValue: { query, locals, meter } }) {
    if (!operation) return;
    locals.operation = operation.operation;
    try {
      if (locals.isReadOnly && operation.operation !== "query") {
        throw new GistqlError("FORBIDDEN", "This key is read-only, and cannot run a mutation.");
      }
      const defaults = (operation.variableDefinitions ?? []).flatMap(({ variable, defaultValue }) =>
        defaultValue ? [[variable.name.value, valueFromASTUntyped(defaultValue)]] : [],
      );
      const variables = { ...Object.fromEntries(defaults), ...request.variables };
      checkEstimate(
        query?.outlines.get(operation) ?? [],
        schema.getRootType(operation.operation),
        variables,
        meter.limits,
      );
    } catch (refusal) {
      meter.end(refusal);
      throw refusal;
    }
  },

  async willSendResponse({ response: { body }, errors = [], contextValue: exchange }) {
    if (body.kind !== "single" || exchange.meter.refusal) return;
    const { locals } = exchange;
    const { data, errors: formatted } = body.singleResult;
    locals.code = formatted?.[0].extensions?.code as string | undefined;
    for (const { extensions } of formatted ?? []) {
      if (extensions?.code === "INTERNAL_SERVER_ERROR") extensions.requestId = locals.requestId;
    }
    // One fault can fail a thousand fields.
    const at = formatted?.findIndex(({ extensions }) => /^INTERNAL|_UNAVAILABLE$/.test(`${extensions?.code}`)) ?? -1;
    if (at >= 0) exchange.onFault(errors[at]?.originalError ?? errors[at]);
    if (isSmall(data)) return;
    exchange.onLargeResult({ errors: formatted, data });
    body.singleResult = {};
  },
};

interface GraphqlParts {
  apollo: ApolloServer<Exchange>;
  engine: Engine;
  readQuery(text: string): Query;
  limits: Limits;
  inFlight: InFlight;
  log: Log;
}

/** A client that neither sends nor reads must not keep its place among the requests in flight. */
const IDLE_MS = 60_000;

const UNWANTED = new GistqlError("OVERLOADED", "Nobody waits for the reply.");

/** Takes a request through the limits, and then through Apollo. */
export function answerGraphql({ apollo, engine, readQuery, limits, inFlight, log }: GraphqlParts): RequestHandler {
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
        engine: { ...engine, ...engine.forCaller(meter) },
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
