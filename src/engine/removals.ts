import { countRemovals } from "../store/remove-documents.ts";
import type { Queryable } from "../store/rows.ts";
import type { VectorCache } from "./encoding/vector-cache.ts";

/**
 * Returns a check that empties the memory cache after a removal by any process. A vector there is never wrong, since its
 * key is its sentence and model, but it must not outlive its document.
 */
export function watchRemovals(vectors: VectorCache): (db: Queryable) => Promise<void> {
  let seen = 0n;
  return async (db) => {
    const count = await countRemovals(db);
    if (count !== seen) vectors.clearMemory();
    seen = count;
  };
}
