import type { Parameters } from "../parameters.ts";
import type { Method } from "../selection.ts";
import { coverage, lexicalCoverage } from "./coverage.ts";
import { hybridMmr } from "./hybrid-mmr.ts";
import { hybridRank, matchSum } from "./hybrid-rank.ts";
import { lead } from "./lead.ts";

export interface MethodEntry {
  run: Method;
  usesVectors: boolean;
  parameters: readonly (keyof Parameters)[];
  ranksSets?: boolean;
}

const entries = {
  COVERAGE: { run: coverage, usesVectors: true, parameters: ["beta", "gamma", "lambda"] },
  LEXICAL_COVERAGE: { run: lexicalCoverage, usesVectors: false, parameters: ["beta", "gamma", "lambda"] },
  HYBRID_MMR: { run: hybridMmr, usesVectors: true, parameters: ["beta", "gamma", "lambda"] },
  HYBRID_RANK: { run: hybridRank, usesVectors: true, parameters: ["beta", "gamma"], ranksSets: true },
  MATCHSUM: { run: matchSum, usesVectors: true, parameters: [], ranksSets: true },
  LEAD: { run: lead, usesVectors: false, parameters: [] },
} satisfies Record<string, MethodEntry>;

export type MethodName = keyof typeof entries;
export const METHODS: Record<MethodName, MethodEntry> = entries;
export const METHOD_NAMES = Object.keys(entries) as MethodName[];
