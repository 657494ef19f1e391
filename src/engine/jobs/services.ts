import type { Encoder, EncoderModel } from "../../encoder/encoder.ts";
import { GistqlError } from "../../lib/errors.ts";
import { orTextFault } from "../encoding/outage.ts";
import { type Embedded, type EmbedOptions, VectorCache } from "../encoding/vector-cache.ts";
import { NO_MEMORY } from "../memory.ts";
import type { Services } from "../services.ts";
import { TaskRunner } from "../threads/task-runner.ts";

/** Hashing, reading and writing so many vectors holds the event loop, or the one connection, only briefly. */
const TEXTS_AT_ONCE = 128;

/** The services for work that no request waits for, and that must leave room for those that do. */
export function backgroundServices(services: Services, cacheBytes: number): Services {
  const vectors = new BackgroundVectorCache(services, cacheBytes);
  return { ...services, tasks: new TaskRunner(true), memory: () => NO_MEMORY, vectors: async () => vectors };
}

/** Works in slices, and keeps nothing in memory: a pass over a corpus would only push out what requests use. */
class BackgroundVectorCache extends VectorCache {
  readonly #encoder: Encoder;

  constructor({ prisma, encoder }: Services, limitBytes: number) {
    super(prisma, encoder, limitBytes);
    this.#encoder = encoder;
  }

  override async embed(model: EncoderModel, texts: string[], options?: EmbedOptions) {
    const all: Embedded = { embeddings: [], encoded: 0, cached: 0 };
    for (let start = 0; start < texts.length; start += TEXTS_AT_ONCE) {
      const some = texts.slice(start, start + TEXTS_AT_ONCE);
      const slice = await orTextFault(this.#encoder, model, () => super.embed(model, some, options));
      this.clearMemory();
      all.embeddings.push(...slice.embeddings);
      all.encoded += slice.encoded;
      all.cached += slice.cached;
    }
    // The slices before and after a redeployment of the service could be of two precisions.
    if (!this.#encoder.models.some(({ fingerprint }) => fingerprint === model.fingerprint)) {
      throw new GistqlError("ENCODER_UNAVAILABLE", `The encoder ${model.name} has just changed.`);
    }
    return all;
  }
}
