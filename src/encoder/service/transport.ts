import type { ErrorRequestHandler, Express, RequestHandler } from "express";
import express from "express";
import { z } from "zod";
import { guardHost, guardKey, guardOrigin, type Keys } from "../../http/access.ts";
import type { Listener } from "../../http/listener.ts";
import { logRequests } from "../../http/telemetry.ts";
import { type ErrorCode, GistqlError } from "../../lib/errors.ts";
import type { Log } from "../../lib/log.ts";
import { normalize } from "../../text/normalize.ts";
import type { Embedding, EncoderModel } from "../encoder.ts";
import type { Metrics } from "./metrics.ts";
import { REQUEST_LIMITS, toBase64 } from "./protocol.ts";
import type { BatchQueue } from "./queue.ts";

export interface TransportParts {
  models: readonly EncoderModel[];
  /** Throws NOT_FOUND for any other than `models`. */
  findModel(name: string): EncoderModel;
  queue: BatchQueue;
  metrics: Metrics;
  keys: Keys;
  listener: Listener;
  ready: RequestHandler;
  log: Log;
}

const EMBEDDINGS = "/v1/embeddings";

export function createTransport(parts: TransportParts): Express {
  const { models, queue, metrics, keys, listener, ready, log } = parts;
  const { registry } = metrics;
  const probe = [guardHost(keys), guardOrigin];
  const data = [...probe, guardKey(keys)];
  return express()
    .disable("x-powered-by")
    .disable("etag")
    .use(
      logRequests(log, ({ route, status, seconds }) => route === EMBEDDINGS && metrics.countRequest(status, seconds)),
    )
    .post(EMBEDDINGS, ...data, listener.guard, express.json({ limit: REQUEST_LIMITS.bodyBytes }), embed(parts))
    .get("/health", ...probe, (_, response) => response.json({ status: "ok" }))
    .get("/ready", ...probe, ready)
    .get("/v1/models", ...data, (_, response) => response.json({ object: "list", data: models.map(asOpenAiModel) }))
    .get("/info", ...data, (_, response) =>
      response.json({ models, limits: { request: REQUEST_LIMITS, queue: queue.limits } }),
    )
    .get("/metrics", ...data, async (_, response) => response.type(registry.contentType).send(await registry.metrics()))
    .use(...data, () => {
      const routes = "POST /v1/embeddings, and GET /v1/models, /info, /health, /ready and /metrics";
      throw new GistqlError("NOT_FOUND", `This is gistql's encoder. It answers ${routes}.`);
    })
    .use(refuse(log));
}

function embed({ findModel, queue }: TransportParts): RequestHandler {
  return async ({ body }, response) => {
    if (response.closed) return;
    const request = readEmbeddingsRequest(body, findModel);
    const left = new AbortController();
    response.on("close", () => left.abort());
    try {
      response.json(replyTo(request, await queue.encode(request.model.name, request.texts, left.signal)));
    } catch (error) {
      if (!left.signal.aborted) throw error;
    }
  };
}

/** OpenAI's reply, with `fingerprint` and `truncated` added. */
function replyTo({ model, format }: EmbeddingsRequest, embeddings: Embedding[]) {
  const tokens = embeddings.reduce((total, { tokens = 0 }) => total + tokens, 0);
  return {
    object: "list",
    model: model.name,
    fingerprint: model.fingerprint,
    data: embeddings.map(({ vector, truncated }, index) => ({
      object: "embedding",
      index,
      embedding: format === "base64" ? toBase64(vector) : [...vector],
      truncated,
    })),
    usage: { prompt_tokens: tokens, total_tokens: tokens },
  };
}

function asOpenAiModel({ name }: EncoderModel) {
  return { object: "model", id: name, created: 0, owned_by: "gistql" };
}

interface EmbeddingsRequest {
  model: EncoderModel;
  /** Normalized, as the cache's keys are. */
  texts: string[];
  format: "float" | "base64";
}

const bodySchema = z.object(
  {
    model: z.string("expected a model's name; /v1/models lists them"),
    input: z.unknown().optional(),
    encoding_format: z.enum(["float", "base64"], "expected float or base64").nullish(),
    dimensions: z.int("expected a whole number").nullish(),
  },
  "Send a JSON object, with Content-Type: application/json.",
);

/** Checks the body of OpenAI's POST /v1/embeddings. No error quotes a text. */
function readEmbeddingsRequest(body: unknown, findModel: (name: string) => EncoderModel): EmbeddingsRequest {
  const parsed = bodySchema.safeParse(body);
  if (!parsed.success) {
    const [{ message, path }] = parsed.error.issues;
    throw new GistqlError("BAD_USER_INPUT", message, path[0]?.toString());
  }
  const { input, encoding_format, dimensions } = parsed.data;
  const model = findModel(parsed.data.model);
  if (dimensions != null && dimensions !== model.dimensions) {
    throw new GistqlError("BAD_USER_INPUT", `this model's vectors always have ${model.dimensions}`, "dimensions");
  }
  return { model, texts: readTexts(input), format: encoding_format ?? "float" };
}

function readTexts(input: unknown): string[] {
  if (typeof input === "string") return [readText(input, "input")];
  if (!Array.isArray(input) || input.length === 0) {
    throw new GistqlError("BAD_USER_INPUT", "expected a text, or a list of at least one", "input");
  }
  if (input.length > REQUEST_LIMITS.texts) {
    const problem = `a request may have ${REQUEST_LIMITS.texts} texts, and this has ${input.length}`;
    throw new GistqlError("LIMIT_EXCEEDED", problem, "input");
  }
  return input.map((text, at) => readText(text, `input[${at}]`));
}

function readText(text: unknown, field: string): string {
  if (typeof text !== "string") {
    throw new GistqlError("BAD_USER_INPUT", "expected a text; token ids are not taken", field);
  }
  if (text.length > REQUEST_LIMITS.textCharacters) {
    const problem = `a text may have ${REQUEST_LIMITS.textCharacters} characters, and this has ${text.length}`;
    throw new GistqlError("LIMIT_EXCEEDED", problem, field);
  }
  if (!text.isWellFormed()) throw new GistqlError("BAD_USER_INPUT", "holds half of a surrogate pair", field);
  return normalize(text);
}

const ANSWERS: Record<ErrorCode, [status: number, type: string]> = {
  BAD_USER_INPUT: [400, "invalid_request_error"],
  UNAUTHENTICATED: [401, "authentication_error"],
  FORBIDDEN: [403, "permission_error"],
  NOT_FOUND: [404, "invalid_request_error"],
  LIMIT_EXCEEDED: [413, "invalid_request_error"],
  OVERLOADED: [429, "rate_limit_error"],
  ENCODER_UNAVAILABLE: [503, "server_error"],
  DATABASE_UNAVAILABLE: [503, "server_error"],
  LLM_UNAVAILABLE: [503, "server_error"],
};

/** Answers with an error in OpenAI's shape, under gistql's codes. Only the log sees a fault's details. */
function refuse(log: Log): ErrorRequestHandler {
  return (thrown, _, response, __) => {
    const error = thrown instanceof GistqlError ? thrown : fromBodyParser(thrown);
    if (!error) log.error({ requestId: response.locals.requestId, err: thrown }, "A request failed.");
    const [status, type] = error ? ANSWERS[error.code] : [500, "server_error"];
    const { message = "The encoder failed; its log has the cause.", code = "INTERNAL_SERVER_ERROR" } = error ?? {};
    response.locals.code = code;
    if (status === 429) response.set("retry-after", "1");
    response.status(status).json({ error: { message, type, param: error?.field ?? null, code } });
  };
}

/** The parser's own message may quote the body. */
function fromBodyParser({ status = 500 }: { status?: number }): GistqlError | undefined {
  if (status === 413) {
    return new GistqlError("LIMIT_EXCEEDED", `A request's body may have ${REQUEST_LIMITS.bodyBytes / 2 ** 20} MB.`);
  }
  return status < 500 ? new GistqlError("BAD_USER_INPUT", "The request's body cannot be read as JSON.") : undefined;
}
