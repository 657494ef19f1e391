import { bertSum, lead, leadEach, lexRank, pacSum, random, textRank } from "./baselines.ts";
import { coverage, lexicalCoverage } from "./coverage/coverage.ts";
import { hybridMmr } from "./hybrid/mmr.ts";
import { hybridRank, matchSum } from "./hybrid/rank.ts";
import type { Parameters } from "./parameters.ts";
import type { Method } from "./selection.ts";

export interface MethodEntry {
  run: Method;
  usesVectors: boolean;
  parameters: readonly (keyof Parameters)[];
  ranksSets?: boolean;
  takesSeed?: boolean;
  /** It can be steered by a query, and where it uses vectors it takes those of the titles and the query too. */
  takesQuery?: boolean;
  /** It picks for how the summary reads, passes over notices, and compresses its picks. */
  reads?: boolean;
}

const COVERING = { parameters: ["beta", "gamma", "lambda"], takesQuery: true, reads: true } as const;

const entries = {
  COVERAGE: { run: coverage, usesVectors: true, ...COVERING },
  LEXICAL_COVERAGE: { run: lexicalCoverage, usesVectors: false, ...COVERING },
  HYBRID_MMR: { run: hybridMmr, usesVectors: true, parameters: ["beta", "gamma", "lambda"] },
  HYBRID_RANK: { run: hybridRank, usesVectors: true, parameters: ["beta", "gamma"], ranksSets: true },
  MATCHSUM: { run: matchSum, usesVectors: true, parameters: [], ranksSets: true },
  BERTSUM: { run: bertSum, usesVectors: true, parameters: [] },
  PACSUM: { run: pacSum, usesVectors: false, parameters: [] },
  LEXRANK: { run: lexRank, usesVectors: false, parameters: [] },
  TEXTRANK: { run: textRank, usesVectors: false, parameters: [] },
  LEAD: { run: lead, usesVectors: false, parameters: [] },
  LEAD_EACH: { run: leadEach, usesVectors: false, parameters: [] },
  RANDOM: { run: random, usesVectors: false, parameters: [], takesSeed: true },
} satisfies Record<string, MethodEntry>;

export type MethodName = keyof typeof entries;
export const METHODS: Record<MethodName, MethodEntry> = entries;
export const METHOD_NAMES = Object.keys(entries) as MethodName[];
