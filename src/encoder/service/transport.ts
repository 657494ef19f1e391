import express, { type Express, type RequestHandler } from "express";
import { GistqlError } from "../../errors.ts";
import { guardHost, guardKey, guardOrigin, type Keys } from "../../http/access.ts";
import type { Listener } from "../../http/listener.ts";
import { logRequests } from "../../http/log-requests.ts";
import type { Log } from "../../log.ts";
import type { Embedding, EncoderModel } from "../encoder.ts";
import { type EmbeddingsRequest, readEmbeddingsRequest } from "./embeddings-request.ts";
import type { Metrics } from "./metrics.ts";
import { REQUEST_LIMITS, toBase64 } from "./protocol.ts";
import type { BatchQueue } from "./queue.ts";
import { refuse } from "./refuse.ts";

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
