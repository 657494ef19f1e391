import { getOrCreate, range } from "../collections.ts";
import { GistqlError, messageOf } from "../errors.ts";
import type { Embedding, Encoder, EncoderModel } from "./encoder.ts";
import { describeModel, type Manifest, readManifests } from "./manifests.ts";
import { ModelProcess } from "./model-process.ts";
import { type ModelSettings, prepareModel } from "./prepare-model.ts";

/** Callers take turns of this many texts, so that a book does not hold up an article. */
const TURN = 128;

/** Runs each model in a child process on this machine. It starts on first use, and again after a failure. */
export class LocalEncoder implements Encoder {
  readonly models: EncoderModel[];
  readonly #manifests: Manifest[];
  readonly #settings: ModelSettings;
  readonly #ready = new Map<string, Promise<ModelProcess>>();
  readonly #running = new Set<ModelProcess>();
  readonly #closing = new AbortController();

  constructor(settings: ModelSettings, manifests = readManifests()) {
    this.#settings = settings;
    this.#manifests = manifests;
    this.models = manifests.map((manifest) => describeModel(manifest, settings.precision));
  }

  async load(model: string): Promise<void> {
    await this.#encodeTurn(model, []);
  }

  async encode(model: string, texts: string[]): Promise<Embedding[]> {
    const byLength = range(texts.length).sort((a, b) => texts[a].length - texts[b].length);
    const embeddings = new Array<Embedding>(texts.length);
    for (let start = 0; start < texts.length; start += TURN) {
      const turn = byLength.slice(start, start + TURN);
      const encoded = await this.#encodeTurn(
        model,
        turn.map((index) => texts[index]),
      );
      for (const [at, index] of turn.entries()) embeddings[index] = encoded[at];
    }
    return embeddings;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#running].map((child) => child.stop()));
  }

  async #encodeTurn(model: string, texts: string[]): Promise<Embedding[]> {
    try {
      const child = await getOrCreate(this.#ready, model, () => this.#startOrForget(model));
      return await child.encode(texts);
    } catch (error) {
      throw new GistqlError("ENCODER_UNAVAILABLE", `The encoder ${model} is unavailable: ${messageOf(error)}`);
    }
  }

  #startOrForget(model: string): Promise<ModelProcess> {
    const starting = this.#start(model);
    const forget = () => this.#ready.delete(model);
    starting.then((child) => child.ended.then(forget), forget);
    return starting;
  }

  async #start(model: string): Promise<ModelProcess> {
    const manifest = this.#manifests.find(({ repository }) => repository === model);
    if (!manifest) throw new Error("it has no manifest");
    const folder = await prepareModel(manifest, this.#settings, this.#closing.signal);
    this.#closing.signal.throwIfAborted();
    const child = new ModelProcess(folder, manifest.tokenLimit);
    this.#running.add(child);
    child.ended.then(() => this.#running.delete(child));
    try {
      await child.encode([]);
      return child;
    } catch (error) {
      await child.stop();
      throw new Error(`${messageOf(error)}; if its graph is damaged, delete ${folder}`);
    }
  }
}
