import { setImmediate } from "node:timers/promises";
import DataLoader from "dataloader";
import { LRUCache } from "lru-cache";
import { getOrCreate, range, unique } from "../collections.ts";
import type { Embedding, Encoder, EncoderModel } from "../encoder/encoder.ts";
import { GistqlError } from "../errors.ts";
import { timed, type VectorReport, vectorSources } from "../observe.ts";
import type { Queryable } from "../store/rows.ts";
import { hashSentence, readVectors, writeVectors } from "../store/vectors.ts";
import type { Vector } from "../summarize/math.ts";

export const CACHE_MODES = ["READ_WRITE", "NONE"] as const;
export type CacheMode = (typeof CACHE_MODES)[number];

export interface Embedded {
  /** One for each text. */
  embeddings: Embedding[];
  /** Distinct texts that this call encoded, and that it did not need to. */
  encoded: number;
  cached: number;
}

export function vectorsOf({ embeddings }: Embedded): Vector[] {
  return embeddings.map(({ vector }) => vector);
}

interface Wanted {
  hash: string;
  text: string;
}

interface Found {
  embedding: Embedding;
  layer: keyof VectorReport;
}

const MEMORY_BYTES = 64 * 2 ** 20;
/** An entry's key and objects. */
const ENTRY_OVERHEAD = 450;
/** Hashing, reading or writing so many holds the event loop for some tens of milliseconds. */
const SLICE_TEXTS = 500;
/** For calls in one tick, so that a usual page of summaries takes one statement. */
const READ_AT_ONCE = 2000;
/** One is encoded while the other is read or written. */
const SLICES_AT_ONCE = 2;

/** Finds vectors in memory, then in Postgres, and has the rest encoded. Calls in the same tick share each of those steps. */
export class VectorCache {
  readonly #memory: LRUCache<string, Embedding>;
  readonly #loaders = new Map<string, (wanted: Wanted) => Promise<Found>>();

  constructor(
    private readonly db: Queryable,
    private readonly encoder: Encoder,
    private readonly limitBytes: number,
  ) {
    this.#memory = new LRUCache({
      maxSize: MEMORY_BYTES,
      sizeCalculation: ({ vector }) => vector.byteLength + ENTRY_OVERHEAD,
    });
  }

  /**
   * If the model's service is redeployed meanwhile, all the texts are taken again, so that no two precisions mix.
   * Once `left` aborts no further slice begins. Those under way are finished, since other calls may share them.
   */
  async embed(model: EncoderModel, texts: string[], mode: CacheMode, left?: AbortSignal): Promise<Embedded> {
    try {
      return await this.#embed(model, texts, mode, left);
    } catch (error) {
      const successor = this.#successorOf(model);
      if (successor?.dimensions !== model.dimensions) throw error;
      return this.#embed(successor, texts, mode, left);
    }
  }

  /** After a deletion. What is still stored comes back from Postgres. */
  clearMemory(): void {
    this.#memory.clear();
  }

  async #embed(model: EncoderModel, texts: string[], mode: CacheMode, left?: AbortSignal): Promise<Embedded> {
    const load = getOrCreate(this.#loaders, model.fingerprint + mode, () => this.#createLoader(model, mode));
    const distinct = unique(texts);
    const byText = new Map<string, Embedding>();
    const layers: VectorReport = { memory: 0, shared: 0, database: 0, encoder: 0 };
    const find = (text: string) => {
      const keep = ({ embedding, layer }: Found) => {
        byText.set(text, embedding);
        layers[layer]++;
      };
      const hash = hashSentence(text);
      const embedding = this.#memory.get(model.fingerprint + hash);
      return embedding ? keep({ embedding, layer: "memory" }) : load({ hash, text }).then(keep);
    };
    await inSlices(distinct, left, (slice) => Promise.all(slice.map(find).filter(Boolean)));
    vectorSources.publish(layers);
    return {
      embeddings: texts.map((text) => byText.get(text) as Embedding),
      encoded: layers.encoder,
      cached: distinct.length - layers.encoder,
    };
  }

  /** The model that has taken over this one's name, if any has. */
  #successorOf({ name, fingerprint }: EncoderModel): EncoderModel | undefined {
    const current = this.encoder.models.find((model) => model.name === name);
    return current?.fingerprint === fingerprint ? undefined : current;
  }

  /** Whoever misses a sentence first is the one to encode it. Others wait for that. */
  #createLoader(model: EncoderModel, mode: CacheMode): (wanted: Wanted) => Promise<Found> {
    const inFlight = new Map<string, Promise<Embedding>>();
    const batching = { cache: false, maxBatchSize: SLICE_TEXTS };
    const encoding = new DataLoader((wanted: readonly Wanted[]) => this.#encode(model, wanted, mode), batching);
    const reading = new DataLoader((wanted: readonly Wanted[]) => this.#read(model, wanted), {
      ...batching,
      maxBatchSize: READ_AT_ONCE,
    });
    return async (wanted) => {
      const shared = inFlight.get(wanted.hash);
      if (shared) return { embedding: await shared, layer: "shared" };
      let layer: Found["layer"] = "database";
      const loading = reading.load(wanted).then((stored) => {
        if (!stored) layer = "encoder";
        return stored ?? encoding.load(wanted);
      });
      inFlight.set(wanted.hash, loading);
      try {
        const embedding = await loading;
        if (mode === "READ_WRITE") this.#memory.set(model.fingerprint + wanted.hash, embedding);
        return { embedding, layer };
      } finally {
        inFlight.delete(wanted.hash);
      }
    };
  }

  async #read(model: EncoderModel, wanted: readonly Wanted[]): Promise<(Embedding | undefined)[]> {
    const hashes = wanted.map(({ hash }) => hash);
    const rows = await timed("cache_read", () => readVectors(this.db, model.fingerprint, hashes));
    const stored = new Map(rows.map(({ hash, ...embedding }) => [hash, embedding]));
    return wanted.map(({ hash }) => stored.get(hash));
  }

  async #encode(model: EncoderModel, wanted: readonly Wanted[], mode: CacheMode): Promise<Embedding[]> {
    // The encoder goes by the name, and a successor's vectors must not be kept under this fingerprint.
    if (this.#successorOf(model)) {
      throw new GistqlError("ENCODER_UNAVAILABLE", `The encoder ${model.name} changed during the request. Try again.`);
    }
    const texts = wanted.map(({ text }) => text);
    const embeddings = await timed("encode", () => this.encoder.encode(model.name, texts));
    const rows = wanted.map(({ hash }, at) => ({ hash, ...embeddings[at] }));
    if (mode === "READ_WRITE") await timed("cache_write", () => writeVectors(this.db, model, rows, this.limitBytes));
    return embeddings;
  }
}

async function inSlices(texts: string[], left: AbortSignal | undefined, work: (slice: string[]) => Promise<unknown>) {
  let next = 0;
  const takeSlices = async () => {
    while (next < texts.length) {
      left?.throwIfAborted();
      const slice = texts.slice(next, next + SLICE_TEXTS);
      next += SLICE_TEXTS;
      if (texts.length > SLICE_TEXTS) await setImmediate();
      await work(slice);
    }
  };
  // After a failure, the other lane finds nothing left.
  await Promise.all(range(SLICES_AT_ONCE).map(takeSlices)).finally(() => {
    next = texts.length;
  });
}
