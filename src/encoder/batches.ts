import { range } from "../collections.ts";

/** Groups texts of like length, by index, so that a padded batch stays within a budget. A longer text goes alone. */
export function batchByTokens(lengths: number[], tokenBudget: number): number[][] {
  const batches: number[][] = [];
  for (const index of range(lengths.length).sort((a, b) => lengths[a] - lengths[b])) {
    const batch = batches.at(-1);
    if (batch && (batch.length + 1) * lengths[index] <= tokenBudget) batch.push(index);
    else batches.push([index]);
  }
  return batches;
}
