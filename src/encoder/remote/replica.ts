import { setMaxListeners } from "node:events";
import { z } from "zod";
import { startDeadline } from "../../lib/deadline.ts";
import { messageOf, parseJson } from "../../lib/errors.ts";
import { dot } from "../../lib/math.ts";
import type { Embedding, EncoderModel, Reranker } from "../encoder.ts";
import { fromBase64, modelsSchema, rerankersSchema } from "../service/protocol.ts";

export interface QueueLimits {
  /** For /info, which a live replica answers at once. */
  probeMs: number;
  probeEveryMs: number;
  /** For embeddings, which may wait in a queue, or for a model to load. */
  requestMs: number;
  /** After this, a request that every replica has refused or failed is not sent again. */
  retryMs: number;
}

/** One could be a pause of this process. After two, its machine is taken to be frozen or cut off. */
const MAX_SILENT_PROBES = 2;

/** An older service lists no rerankers. */
const infoSchema = z.object({ models: modelsSchema.min(1), rerankers: rerankersSchema.catch([]) });

/** An encoder or a reranker. */
export type Served = Pick<EncoderModel, "name" | "fingerprint">;

/** One address of the service, and what is known of it. */
export class Replica {
  readonly host: string;
  /** Empty unless it answered the last probe. */
  models: EncoderModel[] = [];
  rerankers: Reranker[] = [];
  /** Why it did not. */
  problem?: string;
  /** The texts that this process has sent it and still waits for. */
  textsInFlight = 0;
  #probing?: Promise<void>;
  #silentProbes = 0;
  #givingUp = new AbortController();

  constructor(
    private readonly url: string,
    private readonly key: string | undefined,
    private readonly limits: QueueLimits,
  ) {
    this.host = new URL(url).host;
  }

  serves({ name, fingerprint }: Served): boolean {
    return [...this.models, ...this.rerankers].some(
      (model) => model.name === name && model.fingerprint === fingerprint,
    );
  }

  /** Asks what it serves. Callers share a probe that is under way. */
  probe(signal: AbortSignal): Promise<void> {
    this.#probing ??= this.#probe(signal).finally(() => {
      this.#probing = undefined;
    });
    return this.#probing;
  }

  async encode(model: EncoderModel, texts: string[], signal: AbortSignal): Promise<Embedding[]> {
    const body = { model: model.name, input: texts, encoding_format: "base64" };
    return checkReply(await this.#post("/v1/embeddings", body, texts.length, signal), model, texts.length);
  }

  async rerank(model: Reranker, query: string, texts: string[], signal: AbortSignal): Promise<number[]> {
    const body = { model: model.name, query, documents: texts };
    return checkScores(await this.#post("/v2/rerank", body, texts.length, signal), model, texts.length);
  }

  async #post(path: string, body: object, texts: number, signal: AbortSignal): Promise<unknown> {
    const givenUp = this.#givingUp.signal;
    setMaxListeners(0, givenUp);
    const call = { key: this.key, body, timeoutMs: this.limits.requestMs, givenUp, signal };
    this.textsInFlight += texts;
    try {
      return await callService(this.url + path, call);
    } finally {
      this.textsInFlight -= texts;
    }
  }

  async #probe(signal: AbortSignal): Promise<void> {
    try {
      const call = { key: this.key, timeoutMs: this.limits.probeMs, signal };
      const info = infoSchema.safeParse(await callService(`${this.url}/info`, call));
      if (!info.success) throw new ReplicaFailure("does not list models at /info, as a gistql encoder does");
      [this.models, this.rerankers, this.problem] = [info.data.models, info.data.rerankers, undefined];
      this.#silentProbes = 0;
    } catch (error) {
      [this.models, this.rerankers, this.problem] = [[], [], messageOf(error)];
      this.#silentProbes = error instanceof ReplicaSilent ? this.#silentProbes + 1 : 0;
      if (this.#silentProbes < MAX_SILENT_PROBES) return;
      this.#givingUp.abort();
      this.#givingUp = new AbortController();
    }
  }
}

/** Why a replica gave no vectors or scores. The message completes "The replica at HOST …", and never quotes a text or a key. */
export class ReplicaFailure extends Error {}

/** It works, but its queue is full. */
export class ReplicaBusy extends ReplicaFailure {
  constructor(readonly retryAfterMs: number) {
    super("is overloaded");
  }
}

/** It neither answered nor refused. */
class ReplicaSilent extends ReplicaFailure {
  constructor() {
    super("did not answer in time");
  }
}

interface Call {
  key?: string;
  /** With one, it is a POST. */
  body?: object;
  timeoutMs: number;
  /** Brings the time-out forward. */
  givenUp?: AbortSignal;
  signal: AbortSignal;
}

const RETRY_AFTER_SECONDS = { usual: 1, most: 10 };
/** The one error whose message is passed on. It comes from loading or running a model, and holds no text. */
const unavailableSchema = z.object({
  error: z.object({ code: z.literal("ENCODER_UNAVAILABLE"), message: z.string() }),
});

/** One exchange with a replica. Gives the JSON of a 200, or undefined if it is not JSON; throws a ReplicaFailure. */
async function callService(url: string, call: Call): Promise<unknown> {
  const { response, text } = await exchange(url, call);
  const { status, headers } = response;
  const reply = parseJson(text);
  if (status === 200) return reply;
  if (status === 429) {
    const seconds = Math.max(Number(headers.get("retry-after")), 0) || RETRY_AFTER_SECONDS.usual;
    throw new ReplicaBusy(1000 * Math.min(seconds, RETRY_AFTER_SECONDS.most));
  }
  throw new ReplicaFailure(describeRefusal(status, reply));
}

async function exchange(url: string, { key, body, timeoutMs, givenUp, signal }: Call) {
  signal.throwIfAborted();
  const deadline = startDeadline(timeoutMs, signal, givenUp);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: body && JSON.stringify(body),
      // A redirect would take the texts to a host that the operator never named.
      redirect: "manual",
      signal: deadline.signal,
    });
    return { response, text: await response.text() };
  } catch (error) {
    signal.throwIfAborted();
    if (deadline.signal.aborted) throw new ReplicaSilent();
    throw new ReplicaFailure(`cannot be reached: ${messageOf((error as Error).cause ?? error)}`);
  } finally {
    deadline.clear();
  }
}

function describeRefusal(status: number, reply: unknown): string {
  if (status >= 300 && status < 400) return "answered with a redirect, which is never followed";
  if (status === 401) return "refused the key; GISTQL_ENCODER_KEY must be one of its GISTQL_API_KEYS";
  if (status === 404) return "answered 404; GISTQL_ENCODER_URL takes a gistql encoder's address, without /v1";
  const message = unavailableSchema.safeParse(reply).data?.error.message;
  return message ? `answered ${status} (${message.slice(0, 500)})` : `answered ${status}`;
}

const replySchema = z.object({
  fingerprint: z.string(),
  data: z.array(z.object({ index: z.int(), embedding: z.string(), truncated: z.boolean() })),
});

/** Far more than rounding in fp16 does to a squared length of 1. */
const LENGTH_TOLERANCE = 0.02;

/** The embeddings of a reply, if all of it is fit to be cached under the model's fingerprint. */
function checkReply(reply: unknown, model: EncoderModel, count: number): Embedding[] {
  const parsed = replySchema.safeParse(reply);
  if (!parsed.success) throw new ReplicaFailure("sent a reply that is not a gistql encoder's");
  const { fingerprint, data } = parsed.data;
  if (fingerprint !== model.fingerprint) throw new ReplicaFailure("sent vectors with another fingerprint");
  if (data.length !== count) throw new ReplicaFailure(`sent ${data.length} vectors for ${count} texts`);
  return data.map(({ index, embedding, truncated }, at) => {
    const vector = fromBase64(embedding);
    if (index !== at) throw new ReplicaFailure("sent vectors out of order");
    if (vector.length !== model.dimensions) {
      throw new ReplicaFailure(`sent a vector that does not have ${model.dimensions} dimensions`);
    }
    const squaredLength = dot(vector, vector);
    if (!Number.isFinite(squaredLength)) throw new ReplicaFailure("sent a vector that is not finite");
    if (Math.abs(squaredLength - 1) > LENGTH_TOLERANCE) {
      throw new ReplicaFailure("sent a vector that is not at unit length");
    }
    return { vector, truncated };
  });
}

const scoresSchema = z.object({
  fingerprint: z.string(),
  results: z.array(z.object({ index: z.int(), logit: z.number() })),
});

/** The logits of a reply, back in the texts' order. */
function checkScores(reply: unknown, model: Reranker, count: number): number[] {
  const parsed = scoresSchema.safeParse(reply);
  if (!parsed.success) throw new ReplicaFailure("sent a reply that is not a gistql encoder's");
  if (parsed.data.fingerprint !== model.fingerprint) throw new ReplicaFailure("sent scores with another fingerprint");
  const results = parsed.data.results.sort((a, b) => a.index - b.index);
  if (results.length !== count || results.some(({ index }, at) => index !== at)) {
    throw new ReplicaFailure("did not send one score for each text");
  }
  return results.map(({ logit }) => logit);
}
