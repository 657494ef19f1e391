import { type DefinitionNode, type DocumentNode, GraphQLError, type GraphQLSchema, parse, validate } from "graphql";
import { LRUCache } from "lru-cache";
import { count, type Limits, pastLimit } from "./limits.ts";
import { mostTypenames, type OutlinedField, outline, tooDeep } from "./outline.ts";

export interface Query {
  document: DocumentNode;
  outlines: Map<DefinitionNode, OutlinedField[]>;
  /** `__typename` has no resolver to charge for it, so each object of the reply pays this. */
  objectPrice: number;
}

/** Its errors are the caller's to read. */
export class InvalidQuery extends Error {
  constructor(
    readonly code: "GRAPHQL_PARSE_FAILED" | "GRAPHQL_VALIDATION_FAILED",
    readonly errors: readonly GraphQLError[],
  ) {
    super(code);
  }
}

/** A longer query has documents written into it. It will not come again, and each error's line would take a search. */
const LONG_QUERY = 20_000;
/** A parsed query takes up to a hundred times its text. */
const KEPT_CHARACTERS = 300_000;
const MAX_ERRORS = 20;

/** Parses, measures and validates a query, once for each text. */
export function queryReader(schema: GraphQLSchema, limits: Limits): (text: string) => Query {
  const kept = new LRUCache<string, Query>({
    maxSize: KEPT_CHARACTERS,
    maxEntrySize: LONG_QUERY,
    sizeCalculation: (_, text) => text.length,
    memoMethod(text) {
      const document = parseWithin(text, limits);
      const outlines = outline(document, limits);
      const errors = validate(schema, document, undefined, { maxErrors: MAX_ERRORS });
      if (errors.length > 0) throw new InvalidQuery("GRAPHQL_VALIDATION_FAILED", errors);
      return { document, outlines, objectPrice: Math.max(0, ...[...outlines.values()].map(mostTypenames)) };
    },
  });
  return (text) => kept.memo(text);
}

function parseWithin(text: string, limits: Limits): DocumentNode {
  const advice = "Send documents as variables.";
  if (text.length > limits.queryCharacters) {
    throw pastLimit(`A query may have at most ${count(limits.queryCharacters)} characters. ${advice}`);
  }
  const { tokens } = limits;
  try {
    return parse(text, { maxLexicalTokens: tokens, maxComments: tokens, noLocation: text.length > LONG_QUERY });
  } catch (error) {
    // The parser recurses, so thousands of open brackets exhaust its stack.
    if (!(error instanceof GraphQLError)) throw error instanceof RangeError ? tooDeep(limits) : error;
    // It gives these refusals no code of their own.
    if (error.message.startsWith("Syntax Error: Document contains more")) {
      throw pastLimit(`A query may have at most ${count(tokens)} tokens, and as many comments. ${advice}`);
    }
    throw new InvalidQuery("GRAPHQL_PARSE_FAILED", [error]);
  }
}
