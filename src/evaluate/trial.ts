import { memoize } from "../lib/collections.ts";
import { sum } from "../lib/math.ts";
import type { Analysis } from "../summarize/analysis/analysis.ts";
import type { Source } from "../summarize/analysis/source.ts";
import { budgetFor, ONE_SENTENCE } from "../summarize/budget.ts";
import type { MethodName } from "../summarize/methods.ts";
import type { Parameters } from "../summarize/parameters.ts";
import { type Presentable, present } from "../summarize/presentation.ts";
import { select } from "../summarize/select.ts";
import type { Scorer } from "./rouge.ts";

export type Contender = MethodName | "ORACLE";

/** One cluster under one protocol. The table and the experiments share its analysis and its picks. */
export interface Trial extends Terms {
  source: Source;
  analysis: Analysis;
  scorer: Scorer;
  picksOf(contender: Contender): Presentable;
}

export function createTrial(parts: Omit<Trial, "picksOf">): Trial {
  const { analysis, protocol, scorer } = parts;
  const pick = (name: Contender) =>
    name === "ORACLE" ? { picks: oracle(analysis, protocol, scorer) } : pickUnder(analysis, name, parts);
  return { ...parts, picksOf: memoize(pick) };
}

/** The picks as the API would give them. */
export function summaryOf(analysis: Analysis, selection: Presentable): string[] {
  return present(analysis, selection, "READING").picks.map(({ text }) => text);
}

/** A count of sentences, as in the paper, or equal length: whole sentences within a cap in words. */
export const PROTOCOL_NAMES = ["sentences", "words"] as const;
export type ProtocolName = (typeof PROTOCOL_NAMES)[number];

export interface Protocol {
  unit: ProtocolName;
  amount: number;
}

interface Terms {
  protocol: Protocol;
  parameters: Parameters;
  seed: number;
}

/** These would fill the end of a cap with scraps, which would make them easy to beat. */
const PLAIN_RANKERS: MethodName[] = ["BERTSUM", "PACSUM", "LEXRANK", "TEXTRANK", "LEAD", "LEAD_EACH", "RANDOM"];
const MIN_WORDS = 5;

/** What a method picks under a protocol. */
export function pickUnder(analysis: Analysis, method: MethodName, { protocol, parameters, seed }: Terms): Presentable {
  if (analysis.eligible.length === 0) return { picks: [] };
  const field = protocol.unit === "words" && PLAIN_RANKERS.includes(method) ? withoutScraps(analysis) : analysis;
  return select(field, { method, budget: { ...protocol, strict: false }, parameters, seed });
}

function withoutScraps(analysis: Analysis): Analysis {
  const eligible = analysis.eligible.filter((index) => analysis.sentences[index].words.length >= MIN_WORDS);
  return eligible.length > 0 ? { ...analysis, eligible } : analysis;
}

/** Adds the sentence that most raises ROUGE-1 + ROUGE-2, until none fits or helps. It is greedy, so not quite a bound. */
export function oracle(analysis: Analysis, protocol: Protocol, { matchers, tokensOf }: Scorer): number[] {
  const { sentences, eligible } = analysis;
  const asked = budgetFor(analysis, protocol);
  const budget = eligible.some((index) => asked.cost(index) <= asked.room) ? asked : ONE_SENTENCE;
  const grams = matchers.map(({ gramsOf }) => sentences.map(({ text }) => gramsOf(tokensOf(text))));
  const worthOf = (picks: number[]) =>
    sum(matchers.map(({ score }, at) => score(picks.map((index) => grams[at][index])).f1));

  const picks: number[] = [];
  for (let { room } = budget, best = -1, open = eligible; ; ) {
    let winner: number | undefined;
    for (const index of open) {
      const worth = budget.cost(index) <= room ? worthOf([...picks, index]) : -1;
      if (worth > best) [best, winner] = [worth, index];
    }
    if (winner === undefined) return picks;
    picks.push(winner);
    room -= budget.cost(winner);
    const { duplicateGroup } = sentences[winner];
    open = open.filter((index) => sentences[index].duplicateGroup !== duplicateGroup);
  }
}
