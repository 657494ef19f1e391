import { rankBy, share } from "../../lib/math.ts";
import { budgetFor } from "../../summarize/budget.ts";
import { prune } from "../../summarize/hybrid/score.ts";
import type { Experiment } from "./experiment.ts";

const POOL_SIZES = [3, 5, 10, 15, 20, 30, 50, 100];
export const AS_USED = "as used";

/** The share of the oracle's sentences that survive pruning to K, beside the share that any K sentences would keep. */
export const pruning: Experiment = {
  usesVectors: true,
  prefers: "sentences",
  observe({ analysis, protocol, picksOf }) {
    const { sentences, eligible } = analysis;
    const wanted = picksOf("ORACLE").picks.map((index) => sentences[index].duplicateGroup);
    const rowOf = (k: string, pool: number[]) => {
      const held = new Set(pool.map((index) => sentences[index].duplicateGroup));
      const kept = share(wanted.filter((duplicateGroup) => held.has(duplicateGroup)).length, wanted.length);
      return { k, kept, chance: share(pool.length, eligible.length) };
    };
    const ranked = rankBy(eligible, analysis.semantic());
    return [
      ...POOL_SIZES.map((size) => rowOf(String(size), ranked.slice(0, size))),
      rowOf(AS_USED, prune(analysis, budgetFor(analysis, protocol))),
    ];
  },
};
