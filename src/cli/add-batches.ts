import { MAX_DOCUMENTS } from "../engine/input.ts";
import type { Entry } from "./corpus-entries.ts";

const USUAL_DOCUMENTS = 50;
const MAX_CHARACTERS = 2_000_000;

/**
 * Divides documents into writes, in their order. A write measures anew each cluster that it touches, so a batch may be
 * as large as those clusters have grown by then. That keeps the whole work in proportion to the input.
 */
export function batchesToAdd(entries: Entry[]): Entry[][] {
  const batches: Entry[][] = [];
  const sent = new Map<string, number>();
  for (let next = 0; next < entries.length; ) {
    const batch: Entry[] = [];
    const touched = new Set<string>();
    let measuredAgain = 0;
    let characters = 0;
    do {
      const { cluster, text } = entries[next].document;
      if (cluster) {
        const size = sent.get(cluster) ?? 0;
        if (!touched.has(cluster)) measuredAgain += size;
        touched.add(cluster);
        sent.set(cluster, size + 1);
      }
      characters += text.length;
      batch.push(entries[next++]);
    } while (
      next < entries.length &&
      batch.length < Math.min(Math.max(USUAL_DOCUMENTS, measuredAgain), MAX_DOCUMENTS) &&
      characters + entries[next].document.text.length <= MAX_CHARACTERS
    );
    batches.push(batch);
  }
  return batches;
}
