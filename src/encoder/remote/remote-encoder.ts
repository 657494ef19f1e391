import { setMaxListeners } from "node:events";
import { range } from "../../collections.ts";
import { GistqlError, messageOf } from "../../errors.ts";
import type { Embedding, Encoder, EncoderModel } from "../encoder.ts";
import { encodeWithRetries } from "./encode-with-retries.ts";
import { type Patience, Replica } from "./replica.ts";
import { type ReplicaObservers, ReplicaSet } from "./replica-set.ts";
import { splitCall } from "./split-call.ts";

export interface RemoteOptions extends ReplicaObservers {
  urls: string[];
  key?: string;
  /** What `models` holds until a replica answers. */
  known: readonly EncoderModel[];
  patience?: Partial<Patience>;
}

const PATIENCE: Patience = { probeMs: 2000, probeEveryMs: 5000, requestMs: 120_000, retryMs: 30_000 };
/** One runs while the next travels. */
const REQUESTS_A_REPLICA = 2;

/** The client of `gistql encoder`. A call's vectors all have the fingerprint that `models` showed when it was made. */
export class RemoteEncoder implements Encoder {
  readonly models: readonly EncoderModel[];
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

  private constructor({ urls, key, known, patience: changes, ...observers }: RemoteOptions) {
    checkCredentials(urls, key);
    const patience = { ...PATIENCE, ...changes };
    const replicas = urls.map((url) => new Replica(url, key, patience));
    setMaxListeners(0, this.#closing.signal);
    this.#replicas = new ReplicaSet(replicas, known, observers, this.#closing.signal);
    this.#retryMs = patience.retryMs;
    this.#probing = setInterval(() => this.#replicas.refresh(), patience.probeEveryMs).unref();
    this.models = this.#replicas.models;
  }

  async load(model: string): Promise<void> {
    await this.encode(model, ["Ready."]);
  }

  async encode(name: string, texts: string[], left?: AbortSignal): Promise<Embedding[]> {
    left?.throwIfAborted();
    const ending = new AbortController();
    const end = () => ending.abort();
    setMaxListeners(0, ending.signal);
    const causes = [this.#closing.signal, left];
    for (const cause of causes) cause?.addEventListener("abort", end);
    try {
      this.#closing.signal.throwIfAborted();
      const model = this.models.find((model) => model.name === name);
      if (!model) throw new Error("no replica lists it");
      return await this.#encodeParts(model, splitCall(texts), ending.signal);
    } catch (error) {
      // The service then drops the other parts.
      end();
      left?.throwIfAborted();
      throw new GistqlError("ENCODER_UNAVAILABLE", `The encoder ${name} is unavailable: ${messageOf(error)}`);
    } finally {
      for (const cause of causes) cause?.removeEventListener("abort", end);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#probing);
    this.#closing.abort();
    await this.#replicas.saved();
  }

  async #encodeParts(model: EncoderModel, parts: string[][], signal: AbortSignal): Promise<Embedding[]> {
    const encoded = new Array<Embedding[]>(parts.length);
    const unsent = parts.entries();
    const sendInTurn = async () => {
      for (const [at, texts] of unsent) {
        encoded[at] = await encodeWithRetries(this.#replicas, model, texts, { retryMs: this.#retryMs, signal });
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
