import { groupBy, range } from "../../lib/collections.ts";
import { GistqlError, messageOf } from "../../lib/errors.ts";
import type { Embedding } from "../encoder.ts";
import type { LocalEncoder } from "../local/local-encoder.ts";

interface Backend {
  /** How many tokens the model's next batch should have. */
  batchTokens(model: string): number;
  encode(model: string, texts: string[], query?: string): Promise<Embedding[]>;
}

export interface Load {
  requests: number;
  texts: number;
  characters: number;
}

interface Request {
  model: string;
  texts: string[];
  /** For a reranker, which reads it again with each text. */
  query?: string;
  /** Indices of the texts that no batch has taken. The shortest is last, and goes first. */
  waiting: number[];
  waitingTokens: number;
  embeddings: Embedding[];
  resolve(embeddings: Embedding[]): void;
  reject(cause: unknown): void;
}

type Batch = { request: Request; index: number }[];

/** Up to this size a request is let in past the limit on texts, so that bulk work cannot shut it out. */
const SMALL_REQUEST_TEXTS = 64;

/** Tokenizing belongs to the model's process. English has about four characters a token, and two tokens enclose it. */
export function estimateTokens(text: string, query = ""): number {
  return Math.ceil((query.length + text.length) / 4) + 2;
}

/** Merges and splits requests into batches. Each model runs one batch at a time, and does not wait for the others. */
export class BatchQueue {
  /** In the order of their arrival. */
  readonly #requests = new Set<Request>();
  readonly #busyModels = new Set<string>();
  readonly #load: Load = { requests: 0, texts: 0, characters: 0 };

  constructor(
    private readonly backend: Backend,
    readonly limits: Load,
  ) {}

  /** What has been let in and not yet answered. */
  get load(): Load {
    return { ...this.#load };
  }

  /** Fails with OVERLOADED past the limits. Once `left` is aborted, texts that have not started never will. */
  async encode(model: string, texts: string[], left?: AbortSignal, query?: string): Promise<Embedding[]> {
    left?.throwIfAborted();
    if (texts.length === 0) return [];
    const release = this.#reserve(texts, query);
    try {
      return await new Promise((resolve, reject) => {
        const waiting = range(texts.length).sort((a, b) => texts[b].length - texts[a].length);
        const waitingTokens = texts.reduce((total, text) => total + estimateTokens(text, query), 0);
        const request: Request = { model, texts, query, waiting, waitingTokens, embeddings: [], resolve, reject };
        this.#requests.add(request);
        left?.addEventListener("abort", () => this.#fail(request, left.reason), { once: true });
        if (!this.#busyModels.has(model)) this.#work(model);
      });
    } finally {
      release();
    }
  }

  #reserve(texts: string[], query = ""): () => void {
    const [load, { limits }] = [this.#load, this];
    const characters = texts.reduce((total, text) => total + text.length, query.length);
    const isFull =
      load.requests >= limits.requests ||
      load.characters + characters > limits.characters ||
      (texts.length > SMALL_REQUEST_TEXTS && load.texts + texts.length > limits.texts);
    if (isFull) throw new GistqlError("OVERLOADED", "The encoder's queue is full. Try again shortly.");
    const count = (sign: number) => {
      load.requests += sign;
      load.texts += sign * texts.length;
      load.characters += sign * characters;
    };
    count(1);
    return () => count(-1);
  }

  async #work(model: string): Promise<void> {
    this.#busyModels.add(model);
    for (let batch = this.#nextBatch(model); batch.length > 0; batch = this.#nextBatch(model)) {
      // A reranker takes one query at a time.
      for (const [query, part] of groupBy(batch, ({ request }) => request.query)) await this.#run(model, part, query);
    }
    this.#busyModels.delete(model);
  }

  /** Half of a batch is the oldest request's, so that none starves. The rest goes to those nearest to their end. */
  #nextBatch(model: string): Batch {
    const requests = [...this.#requests].filter((request) => request.model === model);
    const budget = this.backend.batchTokens(model);
    const batch: Batch = [];
    let tokens = 0;
    // The last text may pass the mark, or one that is longer than the budget would never run.
    const take = (request: Request, mark: number) => {
      while (tokens < mark && request.waiting.length > 0) {
        const index = request.waiting.pop() as number;
        const cost = estimateTokens(request.texts[index], request.query);
        batch.push({ request, index });
        request.waitingTokens -= cost;
        tokens += cost;
      }
    };
    if (requests.length > 0) take(requests[0], budget / 2);
    const mark = Math.max(budget, tokens + budget / 2);
    for (const request of requests.sort((a, b) => a.waitingTokens - b.waitingTokens)) take(request, mark);
    return batch;
  }

  async #run(model: string, batch: Batch, query?: string): Promise<void> {
    try {
      const texts = batch.map(({ request, index }) => request.texts[index]);
      const embeddings = await this.backend.encode(model, texts, query);
      for (const [at, { request, index }] of batch.entries()) request.embeddings[index] = embeddings[at];
      for (const { request } of batch) {
        if (request.waiting.length === 0 && this.#requests.delete(request)) request.resolve(request.embeddings);
      }
    } catch (error) {
      for (const { request } of batch) this.#fail(request, error);
    }
  }

  #fail(request: Request, cause: unknown): void {
    if (this.#requests.delete(request)) request.reject(cause);
  }
}

export interface BatchReport {
  model: string;
  texts: number;
  /** As the model counted them. */
  tokens: number;
  seconds: number;
}

interface BackendObservers {
  onBatch(report: BatchReport): void;
  onFailure(model: string, message: string): void;
}

/** A new request waits for the batch that is running, so a batch should last about this long on any device. */
const BATCH_SECONDS = 0.1;
const BATCH_TOKENS = { least: 512, most: 65_536 };

/** Runs batches on an encoder, and sizes each model's next batch by the pace of its last. */
export class PacedBackend implements Backend {
  readonly #budgets = new Map<string, number>();

  constructor(
    private readonly encoder: LocalEncoder,
    private readonly observers: BackendObservers,
  ) {}

  batchTokens(model: string): number {
    return this.#budgets.get(model) ?? BATCH_TOKENS.least;
  }

  async encode(model: string, texts: string[], query?: string): Promise<Embedding[]> {
    const started = performance.now();
    const embeddings = await this.encoder.encode(model, texts, undefined, query).catch((error) => {
      this.observers.onFailure(model, messageOf(error));
      throw error;
    });
    const seconds = (performance.now() - started) / 1000;
    const estimated = texts.reduce((total, text) => total + estimateTokens(text, query), 0);
    this.#budgets.set(model, nextBudget(this.batchTokens(model), estimated, seconds));
    const tokens = embeddings.reduce((total, { tokens = 0 }) => total + tokens, 0);
    this.observers.onBatch({ model, texts: texts.length, tokens, seconds });
    return embeddings;
  }
}

/** It at most doubles, since a text that was cut at the model's limit makes the pace look better than it is. */
export function nextBudget(budget: number, tokens: number, seconds: number): number {
  // A short batch that ended in time is mostly overhead, and says little of the pace.
  if (tokens < budget && seconds <= BATCH_SECONDS) return budget;
  const fitting = Math.round((tokens / seconds) * BATCH_SECONDS);
  return Math.max(BATCH_TOKENS.least, Math.min(fitting, 2 * budget, BATCH_TOKENS.most));
}
