// The limits on a request's shape, which are checked before the work that a bad shape would make slow.
import { setImmediate } from "node:timers/promises";
import type { Request } from "express";
import {
  type DefinitionNode,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  GraphQLError,
  Kind,
  type SelectionSetNode,
} from "graphql";
import { groupBy, unique } from "../../lib/collections.ts";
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
  const take = (chunk: Buffer) => {
    bytes += chunk.length;
    checkSize(bytes);
    ticket.take("bytes", chunk.length);
    checkShape(chunk);
    pieces.push(decoder.decode(chunk, { stream: true }));
  };
  try {
    await eachChunk(request, take);
    const text = [...pieces.splice(0), decoder.decode()].join("");
    if (bytes > LARGE_BYTES) await setImmediate();
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof GistqlError) throw error;
    throw new GistqlError("BAD_USER_INPUT", `The request's body cannot be read as JSON: ${(error as Error).message}`);
  }
}

/** After `take` throws, the rest flows by unread: a client that is still sending reads a refusal only once it is done. */
function eachChunk(request: Request, take: (chunk: Buffer) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const onData = (chunk: Buffer) => {
      try {
        take(chunk);
      } catch (error) {
        request.off("data", onData);
        reject(error);
      }
    };
    request.on("data", onData).on("end", resolve).on("error", reject);
  });
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Counts values and nesting, by the commas and brackets outside strings. */
function shapeChecker({ jsonValues, jsonDepth }: Limits): (chunk: Buffer) => void {
  // `skipped` is 1 after a chunk that ends in a string's backslash.
  let [values, depth, isInString, skipped] = [0, 0, false, 0];
  return (chunk) => {
    let at = skipped;
    while (at < chunk.length) {
      if (isInString) {
        at = endOfString(chunk, at);
        if (at >= chunk.length) break;
      }
      const byte = chunk[at++];
      if (byte === QUOTE) isInString = !isInString;
      else if (byte === COMMA) values++;
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        values++;
        if (++depth > jsonDepth) throw pastLimit(`A request's body may nest at most ${jsonDepth} levels deep.`);
      }
    }
    skipped = at - chunk.length;
    if (values > jsonValues) throw pastLimit(`A request's body may hold at most ${count(jsonValues)} JSON values.`);
  };
}

/** The index of the closing quote, or else of the first byte to read past the chunk. Most of a body is strings. */
function endOfString(chunk: Buffer, from: number): number {
  const [length, quote, backslash] = [chunk.length, QUOTE, BACKSLASH];
  let at = from;
  while (at < length && chunk[at] !== quote) at += chunk[at] === backslash ? 2 : 1;
  return at;
}

const USE_VARIABLES = "Send documents as variables.";

export function checkQueryLength(query: string, { queryCharacters }: Limits): void {
  if (query.length <= queryCharacters) return;
  throw pastLimit(`A query may have at most ${count(queryCharacters)} characters. ${USE_VARIABLES}`);
}

/** The limit or the fault behind a failure to read a query, if it was not for the query's syntax. */
export function refusalBehind(error: Error, limits: Limits): Error | undefined {
  // Parsing and outlining recurse, so thousands of open brackets or fragments exhaust the stack.
  if (!(error instanceof GraphQLError)) return error instanceof RangeError ? tooDeep(limits) : error;
  // The parser gives its limits no code of their own.
  if (!error.message.startsWith("Syntax Error: Document contains more")) return undefined;
  return pastLimit(`A query may have at most ${count(limits.tokens)} tokens, and as many comments. ${USE_VARIABLES}`);
}

/** A field as the query writes it, with fragments spread. */
export interface WrittenField {
  node: FieldNode;
  /** The types that the fragments between it and its parent are on. */
  conditions: string[];
  children: WrittenField[];
}

export interface Outline {
  fields: Map<DefinitionNode, WrittenField[]>;
  /** Fields and spreads, with a fragment counted at each use. */
  selected: number;
  /** The most times that one object is asked for `__typename`. */
  typenames: number;
}

/** Ends at the first limit, so it is safe before validation. Unknown fragments and cycles are left for that to name. */
export function outline(document: DocumentNode, limits: Limits): Outline {
  const fragments = new Map<string, FragmentDefinitionNode>();
  for (const node of document.definitions)
    if (node.kind === Kind.FRAGMENT_DEFINITION) fragments.set(node.name.value, node);
  const used = new Set<DefinitionNode>();
  let [selected, aliases, typenames] = [0, 0, 0];

  const spread = (set: SelectionSetNode, within: DefinitionNode[], depth: number, on: string[]): WrittenField[] =>
    set.selections.flatMap((node) => {
      if (++selected > limits.fields) throw pastLimit(`A query may have at most ${count(limits.fields)} fields.`);
      if (node.kind === Kind.FIELD) {
        if (depth > limits.depth) throw tooDeep(limits);
        const children = node.selectionSet ? spread(node.selectionSet, within, depth + 1, []) : [];
        return { node, conditions: on, children };
      }
      const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value);
      if (!fragment) return [];
      const conditions = fragment.typeCondition ? unique([...on, fragment.typeCondition.name.value]) : on;
      if (fragment.kind === Kind.INLINE_FRAGMENT) return spread(fragment.selectionSet, within, depth, conditions);
      if (within.includes(fragment)) return [];
      if (within.length > limits.depth) throw tooDeep(limits);
      used.add(fragment);
      return spread(fragment.selectionSet, [...within, fragment], depth, conditions);
    });

  const checkNames = (written: WrittenField[]) => {
    typenames = Math.max(typenames, merge(written.filter(({ node }) => node.name.value === "__typename")).length);
    for (const { node, repeats, children } of merge(written)) {
      if (node.alias && ++aliases > limits.aliases)
        throw pastLimit(`A query may have at most ${limits.aliases} aliases.`);
      if (node.alias && node.alias.value.length > limits.aliasCharacters) {
        throw pastLimit(`An alias may have at most ${limits.aliasCharacters} characters.`);
      }
      if (repeats > limits.repeats) throw pastLimit(`A query may repeat a field at most ${limits.repeats} times.`);
      checkNames(children);
    }
  };

  const fields: Outline["fields"] = new Map();
  // A fragment that no operation uses is validated too.
  for (const kind of [Kind.OPERATION_DEFINITION, Kind.FRAGMENT_DEFINITION] as const) {
    for (const node of document.definitions) {
      if (node.kind !== kind || used.has(node)) continue;
      const written = spread(node.selectionSet, [node], 1, []);
      checkNames(written);
      fields.set(node, written);
    }
  }
  return { fields, selected, typenames };
}

/** Fields that are written more than once under one name are one field of the reply. */
export function merge(written: WrittenField[]) {
  return [...groupBy(written, ({ node }) => (node.alias ?? node.name).value).values()].map((same) => ({
    node: same[0].node,
    repeats: same.length,
    children: same.flatMap(({ children }) => children),
  }));
}

function tooDeep({ depth }: Limits) {
  return pastLimit(`A query may have a depth of at most ${depth}.`);
}
