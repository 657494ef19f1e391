import { z } from "zod";
import { lazy, range } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import { check } from "./input.ts";

export interface PageRequest {
  first?: number | null;
  after?: string | null;
}

/** Its nodes and its count are each read only if they are asked for. */
export interface Page<Node> {
  contents(): Promise<{ nodes: Node[]; hasNextPage: boolean; endCursor?: string }>;
  totalCount(): Promise<number>;
}

export const ROW_PAGES = { usual: 50, most: 1000 };
const SENTENCE_PAGES = { usual: 1000, most: 50_000 };

const countSchema = z.int().min(0, "must not be negative");

export function pageSize(first: number | null | undefined, { usual, most }: typeof ROW_PAGES): number {
  const size = check(countSchema, first ?? usual, "first");
  if (size > most) throw new GistqlError("LIMIT_EXCEEDED", `must be at most ${most}`, "first");
  return size;
}

function writeCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString("base64url");
}

export function readCursor<Schema extends z.ZodType>(
  after: PageRequest["after"],
  schema: Schema,
): z.output<Schema> | undefined {
  if (typeof after !== "string") return undefined;
  try {
    return schema.parse(JSON.parse(Buffer.from(after, "base64url").toString()));
  } catch {
    throw new GistqlError("BAD_USER_INPUT", "is not an endCursor of this list", "after");
  }
}

/** From rows that were read with one to spare. */
export function contentsOf<Row>(rows: Row[], size: number, positionOf: (row: Row) => unknown) {
  const nodes = rows.slice(0, size);
  const last = nodes.at(-1);
  return { nodes, hasNextPage: rows.length > size, endCursor: last && writeCursor(positionOf(last)) };
}

/** A page of a list of sentences, whose cursor is an index. */
export function pageOfSentences<Node>(
  total: number,
  { first, after }: PageRequest,
  nodesAt: (indices: number[]) => Node[] | Promise<Node[]>,
): Page<Node> {
  const start = Math.min(total, readCursor(after, countSchema) ?? 0);
  const end = Math.min(total, start + pageSize(first, SENTENCE_PAGES));
  return {
    contents: lazy(async () => ({
      nodes: await nodesAt(range(end - start).map((at) => start + at)),
      hasNextPage: end < total,
      endCursor: end > start ? writeCursor(end) : undefined,
    })),
    totalCount: async () => total,
  };
}
