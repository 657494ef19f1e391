/** Runs of items whose sizes add up to at most `limit`. A larger item is a run of its own. */
export function batchesOf<Item>(items: Item[], sizeOf: (item: Item) => number, limit: number): Item[][] {
  const batches: Item[][] = [];
  let size = Infinity;
  for (const item of items) {
    size += sizeOf(item);
    if (size > limit) {
      batches.push([]);
      size = sizeOf(item);
    }
    batches[batches.length - 1].push(item);
  }
  return batches;
}
