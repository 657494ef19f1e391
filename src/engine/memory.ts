// What an engine keeps in memory of the texts that it has seen, so that a second look is nearly free.
import { LRUCache } from "lru-cache";

export const CACHE_MODES = ["READ_WRITE", "NONE"] as const;
export type CacheMode = (typeof CACHE_MODES)[number];

/** A text that was only given must not linger in a process that has nothing else to do. */
export const KEPT_MS = 10 * 60_000;
const MAX_BYTES = 64 * 2 ** 20;
/** Of an entry's place in the cache, and its timer. */
const ENTRY_BYTES = 400;

/** A cache that is bounded by size, and drops what has not been used for a while. */
export function boundedCache<Value extends object>(maxBytes: number): LRUCache<string, Value> {
  return new LRUCache({
    maxSize: maxBytes,
    ttl: KEPT_MS,
    ttlResolution: 1000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
}

/** One request's use of the memory. Keys name content, so an entry is never wrong, but it must not outlive a removal. */
export interface Memory {
  /** False under `cache: NONE`, and once something has been removed that the request may have read. */
  mayKeep(): boolean;
  stopKeeping(): void;
  /** The value is shared between requests, and must not be changed. */
  remember<Value>(key: string, compute: () => Promise<Value>, sizeOf?: (value: Value) => number): Promise<Value>;
}

/** For work that goes through many texts once, and would only push out what requests use. */
export const NO_MEMORY: Memory = { mayKeep: () => false, stopKeeping() {}, remember: (_, compute) => compute() };

/** Split texts, sources, finished selections and their details. The analyses stay on their threads: see threads/. */
export class MemoryCache {
  readonly #entries = boundedCache<{ value: unknown }>(MAX_BYTES);
  #clearedAt = -Infinity;

  clear(): void {
    this.#entries.clear();
    this.#clearedAt = performance.now();
  }

  /** `startedAt` is a time before the request read any stored document. */
  forRequest(mode: CacheMode, startedAt: number): Memory {
    let keeps = mode === "READ_WRITE";
    const mayKeep = () => keeps && startedAt > this.#clearedAt;
    return {
      mayKeep,
      stopKeeping() {
        keeps = false;
      },
      remember: async <Value>(
        key: string,
        compute: () => Promise<Value>,
        sizeOf: (value: Value) => number = bytesOf,
      ) => {
        const kept = keeps ? this.#entries.get(key) : this.#entries.peek(key);
        if (kept) return kept.value as Value;
        const value = await compute();
        if (mayKeep()) this.#entries.set(key, { value }, { size: ENTRY_BYTES + bytesOf(key) + sizeOf(value) });
        return value;
      },
    };
  }
}

/** About how much of the heap some plain data takes. */
export function bytesOf(value: unknown): number {
  if (typeof value === "string") return 24 + 2 * value.length;
  if (typeof value !== "object" || value === null) return 16;
  const parts: Iterable<unknown> = value instanceof Map || Array.isArray(value) ? value.values() : Object.values(value);
  let bytes = 48;
  for (const part of parts) bytes += bytesOf(part);
  return bytes;
}
