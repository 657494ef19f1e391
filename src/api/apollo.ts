import { ApolloServer, type ApolloServerPlugin, type GraphQLRequestListener } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { type GraphQLSchema, valueFromASTUntyped } from "graphql";
import { GistqlError } from "../lib/errors.ts";
import type { Context } from "./context.ts";
import { formatError } from "./format-error.ts";
import { checkEstimate } from "./limits/estimate.ts";
import type { Metered } from "./limits/metered-schema.ts";
import { isSmall } from "./write-json.ts";

/** One request on its way through Apollo. */
export interface Exchange extends Context, Metered {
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
