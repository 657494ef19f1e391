import { setImmediate } from "node:timers/promises";
import type { Request } from "express";
import {
  type DefinitionNode,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  GraphQLError,
  type GraphQLSchema,
  Kind,
  parse,
  type SelectionSetNode,
  validate,
} from "graphql";
import { LRUCache } from "lru-cache";
import { groupBy } from "../../lib/collections.ts";
import { GistqlError } from "../../lib/errors.ts";
import { count, type Limits, megabytes, pastLimit, type Ticket } from "./limits.ts";

/** Past this, joining a body and parsing it each get a turn of the event loop. */
const LARGE_BYTES = 2 ** 20;

/** Reads a JSON body, which counts against the limits as it arrives. */
export async function readBody(request: Request, limits: Limits, ticket: Ticket): Promise<unknown> {
  if (!request.is("application/json") || (request.get("content-encoding") ?? "identity") !== "identity") {
    throw new GistqlError("BAD_USER_INPUT", "Send uncompressed JSON, with Content-Type: application/json.");
  }
  const checkSize = (bytes: number) => {
    if (bytes > limits.bodyBytes) throw pastLimit(`A request's body may have at most ${megabytes(limits.bodyBytes)}.`);
  };
  checkSize(Number(request.get("content-length")));
  const checkShape = shapeChecker(limits);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const pieces: string[] = [];
  let bytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      checkSize(bytes);
      ticket.take("bytes", chunk.length);
      checkShape(chunk);
      pieces.push(decoder.decode(chunk, { stream: true }));
    }
    const text = [...pieces.splice(0), decoder.decode()].join("");
    if (bytes > LARGE_BYTES) await setImmediate();
    return JSON.parse(text);
  } catch (error) {
    // A client that is still sending reads the refusal only once it has finished.
    request.resume();
    if (error instanceof GistqlError) throw error;
    throw new GistqlError("BAD_USER_INPUT", `The request's body cannot be read as JSON: ${(error as Error).message}`);
  }
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Counts values and nesting, by the commas and brackets outside strings. */
function shapeChecker({ jsonValues, jsonDepth }: Limits): (chunk: Buffer) => void {
  let [values, depth, isInString, isEscaped] = [0, 0, false, false];
  return (chunk) => {
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (isEscaped) isEscaped = false;
      else if (byte === QUOTE) isInString = !isInString;
      else if (isInString) isEscaped = byte === BACKSLASH;
      else if (byte === COMMA) values++;
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        values++;
        if (++depth > jsonDepth) throw pastLimit(`A request's body may nest at most ${jsonDepth} levels deep.`);
      }
    }
    if (values > jsonValues) throw pastLimit(`A request's body may hold at most ${count(jsonValues)} JSON values.`);
  };
}

/** A field of the reply. Those that are written more than once under one name are one, as in execution. */
export interface OutlinedField {
  node: FieldNode;
  children: OutlinedField[];
}

/** Each definition's fields, with fragments spread. It ends at the first limit, so it is safe before validation. */
function outline(document: DocumentNode, limits: Limits): Map<DefinitionNode, OutlinedField[]> {
  const fragments = new Map<string, FragmentDefinitionNode>();
  for (const node of document.definitions)
    if (node.kind === Kind.FRAGMENT_DEFINITION) fragments.set(node.name.value, node);
  const used = new Set<DefinitionNode>();
  let [fields, aliases] = [0, 0];

  /** Unknown fragments and cycles are left for validation to name. */
  const flatten = ({ selections }: SelectionSetNode, within: DefinitionNode[]): Written[] =>
    selections.flatMap((node) => {
      if (++fields > limits.fields) throw pastLimit(`A query may have at most ${count(limits.fields)} fields.`);
      if (node.kind === Kind.FIELD) return { node, within };
      if (node.kind === Kind.INLINE_FRAGMENT) return flatten(node.selectionSet, within);
      const fragment = fragments.get(node.name.value);
      if (!fragment || within.includes(fragment)) return [];
      if (within.length > limits.depth) throw tooDeep(limits);
      used.add(fragment);
      return flatten(fragment.selectionSet, [...within, fragment]);
    });

  const merge = (written: Written[], depth: number): OutlinedField[] =>
    [...groupBy(written, ({ node }) => (node.alias ?? node.name).value).values()].map((same) => {
      const [{ node }] = same;
      if (depth > limits.depth) throw tooDeep(limits);
      if (node.alias && ++aliases > limits.aliases)
        throw pastLimit(`A query may have at most ${limits.aliases} aliases.`);
      if (node.alias && node.alias.value.length > limits.aliasCharacters) {
        throw pastLimit(`An alias may have at most ${limits.aliasCharacters} characters.`);
      }
      if (same.length > limits.repeats) throw pastLimit(`A query may repeat a field at most ${limits.repeats} times.`);
      const inner = same.flatMap(({ node, within }) => (node.selectionSet ? flatten(node.selectionSet, within) : []));
      return { node, children: merge(inner, depth + 1) };
    });

  const outlines = new Map<DefinitionNode, OutlinedField[]>();
  // A fragment that no operation uses is validated too.
  for (const kind of [Kind.OPERATION_DEFINITION, Kind.FRAGMENT_DEFINITION] as const) {
    for (const node of document.definitions) {
      if (node.kind === kind && !used.has(node)) outlines.set(node, merge(flatten(node.selectionSet, [node]), 1));
    }
  }
  return outlines;
}

/** The most times that one object is asked for `__typename`. */
function mostTypenames(fields: OutlinedField[]): number {
  const own = fields.filter(({ node }) => node.name.value === "__typename").length;
  return Math.max(own, ...fields.map(({ children }) => mostTypenames(children)));
}

interface Written {
  node: FieldNode;
  within: DefinitionNode[];
}

function tooDeep({ depth }: Limits) {
  return pastLimit(`A query may have a depth of at most ${depth}.`);
}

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
