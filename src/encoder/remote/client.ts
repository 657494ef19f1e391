import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { groupBy, range } from "../../lib/collections.ts";
import { GistqlError, messageOf } from "../../lib/errors.ts";
import type { Embedding, Encoder, EncoderModel, Reranker } from "../encoder.ts";
import { REQUEST_LIMITS } from "../service/protocol.ts";
import { type QueueLimits, Replica, ReplicaBusy, ReplicaFailure, type Served } from "./replica.ts";

interface RemoteOptions extends ReplicaObservers {
  urls: string[];
  key?: string;
  /** What `models` holds until a replica answers. */
  known: readonly EncoderModel[];
  limits?: Partial<QueueLimits>;
}

const PATIENCE: QueueLimits = { probeMs: 2000, probeEveryMs: 5000, requestMs: 120_000, retryMs: 30_000 };
/** One runs while the next travels. */
const REQUESTS_A_REPLICA = 2;

/** Makes one request of a replica. */
type Send<Model, Output> = (replica: Replica, model: Model, texts: string[], signal: AbortSignal) => Promise<Output[]>;

interface Call<Model, Output> {
  kind: "encoder" | "reranker";
  among: readonly Model[];
  name: string;
  texts: string[];
  send: Send<Model, Output>;
}

/** The client of `gistql encoder`. A call's vectors all have the fingerprint that `models` showed when it was made. */
export class RemoteEncoder implements Encoder {
  readonly models: readonly EncoderModel[];
  readonly rerankers: readonly Reranker[];
  readonly #replicas: ReplicaSet;
  readonly #retryMs: number;
  readonly #closing = new AbortController();
  readonly #probing: NodeJS.Timeout;

  /** Succeeds whether or not any replica answers. */
  static async open(options: RemoteOptions): Promise<RemoteEncoder> {
    const encoder = new RemoteEncoder(options);
    await encoder.#replicas.refresh();
    await encoder.#replicas.saved();
    return encoder;
  }

  private constructor({ urls, key, known, limits: changes, ...observers }: RemoteOptions) {
    checkCredentials(urls, key);
    const limits = { ...PATIENCE, ...changes };
    const replicas = urls.map((url) => new Replica(url, key, limits));
    setMaxListeners(0, this.#closing.signal);
    this.#replicas = new ReplicaSet(replicas, known, observers, this.#closing.signal);
    this.#retryMs = limits.retryMs;
    this.#probing = setInterval(() => this.#replicas.refresh(), limits.probeEveryMs).unref();
    this.models = this.#replicas.models;
    this.rerankers = this.#replicas.rerankers;
  }

  async load(model: string): Promise<void> {
    if (this.rerankers.some(({ name }) => name === model)) await this.rerank(model, "Ready?", ["Ready."]);
    else await this.encode(model, ["Ready."]);
  }

  encode(name: string, texts: string[], left?: AbortSignal): Promise<Embedding[]> {
    const send: Send<EncoderModel, Embedding> = (replica, ...request) => replica.encode(...request);
    return this.#call({ kind: "encoder", among: this.models, name, texts, send }, left);
  }

  rerank(name: string, query: string, texts: string[], left?: AbortSignal): Promise<number[]> {
    const fitting = query.slice(0, REQUEST_LIMITS.queryCharacters).toWellFormed();
    const send: Send<Reranker, number> = (replica, model, ...request) => replica.rerank(model, fitting, ...request);
    return this.#call({ kind: "reranker", among: this.rerankers, name, texts, send }, left);
  }

  async close(): Promise<void> {
    clearInterval(this.#probing);
    this.#closing.abort();
    await this.#replicas.saved();
  }

  async #call<Model extends Served, Output>(
    { kind, among, name, texts, send }: Call<Model, Output>,
    left?: AbortSignal,
  ): Promise<Output[]> {
    left?.throwIfAborted();
    const ending = new AbortController();
    const end = () => ending.abort();
    setMaxListeners(0, ending.signal);
    const causes = [this.#closing.signal, left];
    for (const cause of causes) cause?.addEventListener("abort", end);
    try {
      this.#closing.signal.throwIfAborted();
      const model = among.find((model) => model.name === name);
      if (!model) throw new Error("no replica lists it");
      return await this.#sendParts(model, splitCall(texts), send, ending.signal);
    } catch (error) {
      // The service then drops the other parts.
      end();
      left?.throwIfAborted();
      throw new GistqlError("ENCODER_UNAVAILABLE", `The ${kind} ${name} is unavailable: ${messageOf(error)}`);
    } finally {
      for (const cause of causes) cause?.removeEventListener("abort", end);
    }
  }

  async #sendParts<Model extends Served, Output>(
    model: Model,
    parts: string[][],
    send: Send<Model, Output>,
    signal: AbortSignal,
  ): Promise<Output[]> {
    const encoded = new Array<Output[]>(parts.length);
    const unsent = parts.entries();
    const sendInTurn = async () => {
      for (const [at, texts] of unsent) {
        const sendTo = (replica: Replica) => send(replica, model, texts, signal);
        encoded[at] = await sendWithRetries(this.#replicas, model, sendTo, { retryMs: this.#retryMs, signal });
      }
    };
    await Promise.all(range(REQUESTS_A_REPLICA * Math.max(1, this.#replicas.serving(model).length)).map(sendInTurn));
    return encoded.flat();
  }
}

/** fetch refuses both of these too, but quotes the secret in its error. */
function checkCredentials(urls: string[], key = ""): void {
  if (urls.map((url) => new URL(url)).some(({ username, password }) => username || password)) {
    const problem = "must hold no user or password; set GISTQL_ENCODER_KEY instead";
    throw new GistqlError("BAD_USER_INPUT", problem, "GISTQL_ENCODER_URL");
  }
  if (/[^!-~]|,/.test(key)) {
    throw new GistqlError("BAD_USER_INPUT", "expected one key, of printable ASCII", "GISTQL_ENCODER_KEY");
  }
}

/** A second or so on a CPU, so that a call spreads over the replicas and a failure loses little. */
const PART_TEXTS = 256;
/** JSON takes at most six bytes for a character. */
const PART_CHARACTERS = Math.floor(REQUEST_LIMITS.bodyBytes / 8);

/** Cuts a call into requests within the service's limits, in order. No model reads as far as a text's limit. */
export function splitCall(texts: string[]): string[][] {
  const parts: string[][] = [];
  let characters = 0;
  for (const whole of texts) {
    const text = whole.slice(0, REQUEST_LIMITS.textCharacters).toWellFormed();
    const part = parts.at(-1);
    characters += text.length;
    if (part && part.length < PART_TEXTS && characters <= PART_CHARACTERS) part.push(text);
    else {
      parts.push([text]);
      characters = text.length;
    }
  }
  return parts;
}

/** After every replica has failed once, the waits before further tries. */
const BACK_OFF_MS = [100, 400, 1600];

/** Sends one request. After a failure it goes to another replica at once, and to the same one only after a wait. */
async function sendWithRetries<Reply>(
  replicas: ReplicaSet,
  model: Served,
  sendTo: (replica: Replica) => Promise<Reply>,
  { retryMs, signal }: { retryMs: number; signal: AbortSignal },
): Promise<Reply> {
  const tried = new Set<Replica>();
  const backOffs = [...BACK_OFF_MS];
  const deadline = performance.now() + retryMs;
  for (;;) {
    const replica = await findReplica(replicas, model, tried);
    try {
      return await sendTo(replica);
    } catch (failure) {
      if (!(failure instanceof ReplicaFailure)) throw failure;
      tried.add(replica);
      // It may be gone, or have been redeployed.
      if (!(failure instanceof ReplicaBusy)) await replicas.refresh([replica]);
      const serving = replicas.serving(model);
      if (serving.some((other) => !tried.has(other))) continue;

      const waitMs = failure instanceof ReplicaBusy ? failure.retryAfterMs : backOffs.shift();
      if (waitMs === undefined || performance.now() > deadline) {
        throw new Error(`the replica at ${replica.host} ${failure.message}`);
      }
      // At random, or clients that were refused together would come back together.
      await setTimeout(waitMs * (1 + Math.random() / 2), undefined, { signal });
      tried.clear();
    }
  }
}

/** If none is known to serve the model, all are asked once: a call fails quickly, yet the first after a restart works. */
async function findReplica(replicas: ReplicaSet, model: Served, tried: Set<Replica>): Promise<Replica> {
  if (replicas.serving(model).length === 0) await replicas.refresh();
  const replica = replicas.pick(model, tried);
  if (!replica) throw new Error(replicas.explainLack());
  return replica;
}

interface ReplicaObservers {
  /** The names or their fingerprints have changed. If it fails, it is called again after the next probes. */
  onModels(models: readonly EncoderModel[]): Promise<void>;
  onNotice(text: string): void;
}

/** Knows which replicas answer, and which fingerprint each name stands for. */
class ReplicaSet {
  /** Changed in place, since the engine holds on to it. */
  readonly models: EncoderModel[];
  /** Likewise. They are not stored, since no stored score needs their fingerprints. */
  readonly rerankers: Reranker[] = [];
  readonly #reported = new Map<Replica, string | undefined>();
  #saved?: string;
  #saving: Promise<void> = Promise.resolve();
  #turn = 0;

  constructor(
    readonly replicas: Replica[],
    known: readonly EncoderModel[],
    private readonly observers: ReplicaObservers,
    private readonly closing: AbortSignal,
  ) {
    this.models = [...known];
  }

  serving(model: Served): Replica[] {
    return this.replicas.filter((replica) => replica.serves(model));
  }

  /** Of those that serve the model, the one with least of our work; equals take turns. Those in `tried` come last. */
  pick(model: Served, tried: ReadonlySet<Replica>): Replica | undefined {
    const serving = this.serving(model);
    const untried = serving.filter((replica) => !tried.has(replica));
    const candidates = untried.length > 0 ? untried : serving;
    const least = Math.min(...candidates.map(({ textsInFlight }) => textsInFlight));
    const idlest = candidates.filter(({ textsInFlight }) => textsInFlight === least);
    return idlest[this.#turn++ % idlest.length];
  }

  /** Probes the replicas, and brings `models` up to date. It never fails. */
  async refresh(replicas = this.replicas): Promise<void> {
    await Promise.all(replicas.map((replica) => replica.probe(this.closing)));
    if (this.closing.aborted) return;
    const listings = this.replicas.map(({ models }) => models);
    this.models.splice(0, Infinity, ...agreeOnModels(listings, this.models));
    const offered = this.replicas.map(({ rerankers }) => rerankers);
    this.rerankers.splice(0, Infinity, ...agreeOnModels(offered, this.rerankers, isAnyEmpty(listings)));
    for (const replica of this.replicas) this.#report(replica);
    if (listings.flat().length > 0) this.#saving = this.#saving.then(() => this.#save());
  }

  /** Resolves once `onModels` has had the latest change. */
  saved(): Promise<void> {
    return this.#saving;
  }

  /** Why no replica can be picked for a model. */
  explainLack(): string {
    const causes = this.replicas.map(
      ({ host, problem }) => `the replica at ${host} ${problem ?? "does not serve it, or no longer as it did"}`,
    );
    return causes.join("; ");
  }

  #report(replica: Replica): void {
    const differs = hasRival(replica.models, this.models) || hasRival(replica.rerankers, this.rerankers);
    const problem =
      replica.problem ??
      (differs
        ? "is passed over where its fingerprints differ; give all replicas one precision and version"
        : undefined);
    if (problem === this.#reported.get(replica)) return;
    this.#reported.set(replica, problem);
    this.observers.onNotice(`The encoder at ${replica.host} ${problem ?? "is in use again"}.`);
  }

  async #save(): Promise<void> {
    const listed = JSON.stringify(this.models);
    if (listed === this.#saved) return;
    try {
      await this.observers.onModels([...this.models]);
      this.#saved = listed;
    } catch (error) {
      this.observers.onNotice(`Cannot store the encoder's fingerprints: ${messageOf(error)}`);
    }
  }
}

function hasRival(own: Served[], agreed: Served[]): boolean {
  return own.some((a) => agreed.some((b) => a.name === b.name && a.fingerprint !== b.fingerprint));
}

const isAnyEmpty = (listings: Served[][]) => listings.some((listing) => listing.length === 0);

/**
 * One model for each name: the fingerprint that most replicas serve, and of equals the earliest replica's, so that
 * servers with the same settings choose alike. A silent replica lists nothing; while there is one, no name is dropped.
 */
export function agreeOnModels<Model extends Served>(
  listings: Model[][],
  known: readonly Model[],
  isAnySilent = isAnyEmpty(listings),
): Model[] {
  const offers = groupBy(listings.flat(), ({ name }) => name);
  const chosen = [...offers.values()].map((offered) => {
    const camps = [...groupBy(offered, ({ fingerprint }) => fingerprint).values()];
    return camps.sort((a, b) => b.length - a.length)[0][0];
  });
  return isAnySilent ? [...chosen, ...known.filter(({ name }) => !offers.has(name))] : chosen;
}
