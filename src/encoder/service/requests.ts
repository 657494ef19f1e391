// The bodies and replies of OpenAI's embeddings API and of Cohere's rerank API. No error quotes a text.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { GistqlError } from "../../lib/errors.ts";
import { sum } from "../../lib/math.ts";
import { normalize } from "../../text/normalize.ts";
import type { Embedding, EncoderModel, Reranker } from "../encoder.ts";
import { REQUEST_LIMITS, toBase64 } from "./protocol.ts";

export interface Catalog {
  models: readonly EncoderModel[];
  rerankers: readonly Reranker[];
  /** Throws NOT_FOUND for a name that is not among them. */
  findModel<Model extends { name: string }>(among: readonly Model[], name: string, field: string, kind?: string): Model;
}

/** A request that has been checked. */
export interface Work {
  model: string;
  /** Normalized, as the cache's keys are. */
  texts: string[];
  query?: string;
  replyWith(outputs: Embedding[]): object;
}

const NOT_AN_OBJECT = "Send a JSON object, with Content-Type: application/json.";

const embeddingsSchema = z.object(
  {
    model: z.string("expected a model's name; /v1/models lists them"),
    input: z.unknown().optional(),
    encoding_format: z.enum(["float", "base64"], "expected float or base64").nullish(),
    dimensions: z.int("expected a whole number").nullish(),
  },
  NOT_AN_OBJECT,
);

/** The reply is OpenAI's, with `fingerprint` and `truncated` added. */
export function readEmbeddingsRequest(body: unknown, { models, findModel }: Catalog): Work {
  const { model: name, input, encoding_format, dimensions } = parse(embeddingsSchema, body);
  const model = findModel(models, name, "model");
  if (dimensions != null && dimensions !== model.dimensions) {
    throw new GistqlError("BAD_USER_INPUT", `this model's vectors always have ${model.dimensions}`, "dimensions");
  }
  const texts =
    typeof input === "string"
      ? [readText(input, "input")]
      : readList(input, "input", "a text, or a list of at least one").map((text, at) => readText(text, `input[${at}]`));
  return {
    model: model.name,
    texts,
    replyWith: (embeddings) => ({
      object: "list",
      model: model.name,
      fingerprint: model.fingerprint,
      data: embeddings.map(({ vector, truncated }, index) => ({
        object: "embedding",
        index,
        embedding: encoding_format === "base64" ? toBase64(vector) : [...vector],
        truncated,
      })),
      usage: { prompt_tokens: tokensIn(embeddings), total_tokens: tokensIn(embeddings) },
    }),
  };
}

const countSchema = z.int("expected a whole number").min(1, "must be at least 1").nullish();
const FIELDS_EXPECTED = "expected a list of 1 to 20 fields' names";

/** Both of Cohere's versions. The second only drops some of the first's fields, and adds `max_tokens_per_doc`. */
const rerankSchema = z.object(
  {
    model: z.string("expected a reranker's name; /info lists them").nullish(),
    query: z.string("expected a text"),
    documents: z.unknown().optional(),
    top_n: countSchema,
    max_tokens_per_doc: countSchema,
    rank_fields: z
      .array(z.string(FIELDS_EXPECTED), FIELDS_EXPECTED)
      .min(1, FIELDS_EXPECTED)
      .max(20, FIELDS_EXPECTED)
      .nullish(),
    return_documents: z.boolean("expected true or false").nullish(),
  },
  NOT_AN_OBJECT,
);

/** The reply is Cohere's, with `model`, `fingerprint`, `logit` and `truncated` added. */
export function readRerankRequest(body: unknown, { rerankers, findModel }: Catalog): Work {
  const request = parse(rerankSchema, body);
  const model = findModel(rerankers, request.model ?? mostLanguages(rerankers).name, "model", "reranker");
  if ((request.max_tokens_per_doc ?? model.tokenLimit) < model.tokenLimit) {
    const problem = `must be at least ${model.tokenLimit}, which this reranker always reads up to`;
    throw new GistqlError("BAD_USER_INPUT", problem, "max_tokens_per_doc");
  }
  const query = readText(request.query, "query", REQUEST_LIMITS.queryCharacters);
  if (!query) throw new GistqlError("BAD_USER_INPUT", "is blank", "query");
  const documents = readList(request.documents, "documents", "a list of at least one").map((document) =>
    typeof document === "string" ? { text: document } : document,
  );
  const fields = [...new Set(request.rank_fields ?? ["text"])];
  return {
    model: model.name,
    texts: documents.map((document, at) => readDocument(document, fields, `documents[${at}]`)),
    query,
    replyWith(outputs) {
      const results = outputs.map(({ vector: [logit], truncated }, index) => ({
        index,
        relevance_score: 1 / (1 + Math.exp(-logit)),
        logit,
        truncated,
        document: request.return_documents ? documents[index] : undefined,
      }));
      const cut = results.filter(({ truncated }) => truncated).length;
      const warnings =
        cut > 0
          ? [`${cut} of the documents, with the query, passed ${model.tokenLimit} tokens and were cut.`]
          : undefined;
      return {
        id: randomUUID(),
        model: model.name,
        fingerprint: model.fingerprint,
        results: results.sort((a, b) => b.logit - a.logit).slice(0, request.top_n ?? undefined),
        meta: { tokens: { input_tokens: tokensIn(outputs) }, warnings },
      };
    },
  };
}

function mostLanguages(rerankers: readonly Reranker[]): Reranker {
  return rerankers.toSorted((a, b) => b.languages.length - a.languages.length)[0];
}

const documentSchema = z.record(z.string(), z.unknown());

/** Those of the fields that it has, in their order. */
function readDocument(document: unknown, fields: string[], path: string): string {
  const record = documentSchema.safeParse(document).data ?? {};
  const values = fields.filter((field) => Object.hasOwn(record, field)).map((field) => record[field]);
  if (values.length === 0 || values.some((value) => typeof value !== "string")) {
    throw new GistqlError("BAD_USER_INPUT", "expected a text, or an object with one in `text` or `rank_fields`", path);
  }
  return readText(values.join(" "), path);
}

function parse<Body>(schema: z.ZodType<Body>, body: unknown): Body {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  const [{ message, path }] = parsed.error.issues;
  throw new GistqlError("BAD_USER_INPUT", message, path[0]?.toString());
}

function readList(list: unknown, field: string, expected: string): unknown[] {
  if (!Array.isArray(list) || list.length === 0) throw new GistqlError("BAD_USER_INPUT", `expected ${expected}`, field);
  if (list.length > REQUEST_LIMITS.texts) {
    const problem = `a request may have ${REQUEST_LIMITS.texts} texts, and this has ${list.length}`;
    throw new GistqlError("LIMIT_EXCEEDED", problem, field);
  }
  return list;
}

function readText(text: unknown, field: string, maxLength = REQUEST_LIMITS.textCharacters): string {
  if (typeof text !== "string") {
    throw new GistqlError("BAD_USER_INPUT", "expected a text; token ids are not taken", field);
  }
  if (text.length > maxLength) {
    throw new GistqlError(
      "LIMIT_EXCEEDED",
      `a text may have ${maxLength} characters, and this has ${text.length}`,
      field,
    );
  }
  if (!text.isWellFormed()) throw new GistqlError("BAD_USER_INPUT", "holds half of a surrogate pair", field);
  return normalize(text);
}

function tokensIn(outputs: Embedding[]): number {
  return sum(outputs.map(({ tokens = 0 }) => tokens));
}
