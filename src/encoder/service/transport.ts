import type { ErrorRequestHandler, Express, RequestHandler } from "express";
import express from "express";
import { guardHost, guardKey, guardOrigin, type Keys } from "../../http/access.ts";
import type { Listener } from "../../http/listener.ts";
import { logRequests } from "../../http/telemetry.ts";
import { type ErrorCode, GistqlError } from "../../lib/errors.ts";
import type { Log } from "../../lib/log.ts";
import type { EncoderModel } from "../encoder.ts";
import type { Metrics } from "./metrics.ts";
import { REQUEST_LIMITS } from "./protocol.ts";
import type { BatchQueue } from "./queue.ts";
import { type Catalog, readEmbeddingsRequest, readRerankRequest, type Work } from "./requests.ts";

export interface TransportParts extends Catalog {
  queue: BatchQueue;
  metrics: Metrics;
  keys: Keys;
  listener: Listener;
  ready: RequestHandler;
  log: Log;
}

/** The routes that run a model. */
const WORK = {
  "/v1/embeddings": readEmbeddingsRequest,
  "/v1/rerank": readRerankRequest,
  "/v2/rerank": readRerankRequest,
};

export function createTransport(parts: TransportParts): Express {
  const { models, rerankers, queue, metrics, keys, listener, ready, log } = parts;
  const { registry } = metrics;
  const probe = [guardHost(keys), guardOrigin];
  const data = [...probe, guardKey(keys)];
  const app = express()
    .disable("x-powered-by")
    .disable("etag")
    .use(logRequests(log, ({ route, status, seconds }) => route in WORK && metrics.countRequest(status, seconds)));
  const parse = express.json({ limit: REQUEST_LIMITS.bodyBytes });
  for (const [route, read] of Object.entries(WORK)) {
    app.post(
      route,
      ...data,
      listener.guard,
      parse,
      answer(queue, (body) => read(body, parts)),
    );
  }
  return app
    .get("/health", ...probe, (_, response) => response.json({ status: "ok" }))
    .get("/ready", ...probe, ready)
    .get("/v1/models", ...data, (_, response) => response.json({ object: "list", data: models.map(asOpenAiModel) }))
    .get("/info", ...data, (_, response) =>
      response.json({ models, rerankers, limits: { request: REQUEST_LIMITS, queue: queue.limits } }),
    )
    .get("/metrics", ...data, async (_, response) => response.type(registry.contentType).send(await registry.metrics()))
    .use(...data, () => {
      const routes = `POST ${Object.keys(WORK).join(", ")}, and GET /v1/models, /info, /health, /ready and /metrics`;
      throw new GistqlError("NOT_FOUND", `This is gistql's encoder. It answers ${routes}.`);
    })
    .use(refuse(log));
}

function answer(queue: BatchQueue, read: (body: unknown) => Work): RequestHandler {
  return async ({ body }, response) => {
    if (response.closed) return;
    const { model, texts, query, replyWith } = read(body);
    const left = new AbortController();
    response.on("close", () => left.abort());
    try {
      response.json(replyWith(await queue.encode(model, texts, left.signal, query)));
    } catch (error) {
      if (!left.signal.aborted) throw error;
    }
  };
}

function asOpenAiModel({ name }: EncoderModel) {
  return { object: "model", id: name, created: 0, owned_by: "gistql" };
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
