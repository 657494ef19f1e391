import {
  ApolloServer,
  type ApolloServerOptions,
  type ApolloServerPlugin,
  type GraphQLRequestListener,
  HeaderMap,
} from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { Request, RequestHandler } from "express";
import { type DocumentNode, type GraphQLSchema, type OperationDefinitionNode, visit } from "graphql";
import { LRUCache } from "lru-cache";
import type { Engine, Store } from "../engine/index.ts";
import { getOrCreate } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import { formatError } from "./errors.ts";
import { IDLE_MS, withinLimits } from "./limits/admission.ts";
import { type EstimateCheck, estimateCheckFor, type Metered } from "./limits/cost.ts";
import type { InFlight, Limits } from "./limits/limits.ts";
import { checkQueryLength, type Outline, outline, refusalBehind } from "./limits/shape.ts";
import type { Context } from "./parents.ts";
import { isSmall, writeJson } from "./write-json.ts";

/** One request on its way through Apollo. */
interface Exchange extends Context, Metered {
  locals: Express.Locals;
  onFault(fault: unknown): void;
  /** Takes a result that is too large for Apollo to write in one piece. */
  onLargeResult(result: object): void;
}

/** A longer query has documents written into it. It will not come again, and each error's line would take a search. */
const LONG_QUERY = 20_000;
/** A parsed query takes up to a hundred times its text. */
const KEPT_CHARACTERS = 300_000;
/** What is kept for each field of its outline, as characters. Fragments let a short text have many. */
const FIELD_CHARACTERS = 5;
const MAX_VALIDATION_ERRORS = 20;

/** Apollo parses, validates, keeps and runs queries, under the limits that `limits` sets on a query's text. */
export function createApollo(schema: GraphQLSchema, limits: Limits): ApolloServer<Exchange> {
  const outlines = new WeakMap<DocumentNode, Outline>();
  const outlineOf = (document: DocumentNode) => getOrCreate(outlines, document, () => outline(document, limits));
  const ignore = () => {};
  return new ApolloServer<Exchange>({
    schema,
    introspection: true,
    csrfPrevention: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    parseOptions: { maxLexicalTokens: limits.tokens, maxComments: limits.tokens },
    validationOptions: { maxErrors: MAX_VALIDATION_ERRORS },
    documentStore: createDocumentStore(outlineOf),
    // Its lines quote errors. Faults reach our own log.
    logger: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    formatError: (formatted, error) => formatError(formatted, error, ignore),
    plugins: [
      limitsPlugin(limits, outlineOf),
      { requestDidStart: async () => replyListener },
      // The first three would reach Apollo's hosts.
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginCacheControlDisabled(),
    ],
  });
}

type OutlineOf = (document: DocumentNode) => Outline;

/** Apollo's own store measures a document as JSON, which leaves out its text, its tokens and its outline. */
function createDocumentStore(outlineOf: OutlineOf): ApolloServerOptions<Exchange>["documentStore"] {
  const kept = new LRUCache<string, DocumentNode>({ maxSize: KEPT_CHARACTERS });
  return {
    get: async (key) => kept.get(key),
    async set(key, document) {
      // A long query has lost its locations by now, and is not kept.
      if (!document.loc || mustLeaveNoTrace(document.loc.source.body)) return;
      const size = document.loc.source.body.length + outlineOf(document).selected * FIELD_CHARACTERS;
      kept.set(key, document, { size });
    },
    delete: async (key) => kept.delete(key),
  };
}

/** Whether a query has a text written into it that may be deleted later, or that asks not to be cached. */
function mustLeaveNoTrace(query: string): boolean {
  return /\b(?:text|base64)\s*:\s*"/.test(query) && /\bmutation\b|\bcache\s*:/.test(query);
}

/** Checks each step's limits before Apollo takes it. What a hook throws ends the meter, and becomes the whole reply. */
function limitsPlugin(limits: Limits, outlineOf: OutlineOf): ApolloServerPlugin<Exchange> {
  const estimates = new WeakMap<OperationDefinitionNode, EstimateCheck>();

  const listener: GraphQLRequestListener<Exchange> = {
    async parsingDidStart({ contextValue: { meter } }) {
      // Apollo does not await this, so it must not throw.
      return async (error) => {
        const refusal = error && refusalBehind(error, limits);
        if (refusal) meter.end(refusal);
      };
    },

    /** A validation rule would run beside GraphQL's own, and could not spare them a query that takes them minutes. */
    async validationDidStart({ document, source }) {
      outlineOf(document);
      // `parseOptions.noLocation` would hold for short queries too.
      if (source.length > LONG_QUERY) visit(document, { enter: (node) => void Reflect.deleteProperty(node, "loc") });
    },

    /** This is the very operation that will run, however the request named it. */
    async didResolveOperation({ document, operation, schema, request, contextValue: { locals, meter } }) {
      if (!operation) return;
      locals.operation = operation.operation;
      try {
        if (locals.isReadOnly && operation.operation !== "query") {
          throw new GistqlError("FORBIDDEN", "This key is read-only, and cannot run a mutation.");
        }
        const { fields, typenames } = outlineOf(document);
        meter.objectPrice = typenames;
        const checkEstimate = getOrCreate(estimates, operation, () =>
          estimateCheckFor(schema, operation, fields.get(operation) ?? []),
        );
        checkEstimate(request.variables, meter.limits);
      } catch (refusal) {
        // Apollo answers this hook's errors itself, without calling unexpectedErrorProcessingRequest.
        meter.end(refusal);
        throw refusal;
      }
    },
  };
  return {
    async requestDidStart({ request }) {
      checkQueryLength(request.query ?? "", limits);
      return listener;
    },
    unexpectedErrorProcessingRequest: async ({ requestContext, error }) =>
      requestContext.contextValue.meter.end(refusalBehind(error, limits) ?? error),
  };
}

/** Notes a reply's errors for the log, and takes a large result out of Apollo's hands. */
const replyListener: GraphQLRequestListener<Exchange> = {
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
  store: Store;
  limits: Limits;
  inFlight: InFlight;
  log: Log;
}

/**
 * Apollo's integration with Express. Its stock `expressMiddleware` sends each reply as one string, so a large one would
 * block the event loop and stay in memory for a slow reader, outside the limits on requests in flight.
 */
export function answerGraphql({ apollo, engine, store, limits, inFlight, log }: GraphqlParts): RequestHandler {
  return withinLimits(limits, inFlight, async (request, response, { body, meter }) => {
    const { locals } = response;
    const search = request.url.replace(/^[^?]*/, "");
    let largeResult: object | undefined;
    const exchange: Exchange = {
      engine,
      store,
      caller: meter,
      meter,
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
  });
}

function headersOf({ headers }: Request): HeaderMap {
  const map = new HeaderMap();
  for (const [name, value] of Object.entries(headers)) map.set(name, String(value));
  return map;
}
