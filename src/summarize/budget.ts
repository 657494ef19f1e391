import { memoize } from "../collections.ts";
import { countWords } from "../text/words.ts";
import type { Cluster } from "./cluster.ts";
import { sum } from "./math.ts";
import { leadInsOf, withBullet } from "./sentences.ts";

export const BUDGET_UNITS = ["sentences", "words", "characters", "ratio"] as const;

export interface BudgetRequest {
  unit: (typeof BUDGET_UNITS)[number];
  amount: number;
  /** Never exceed a cap, even if the summary is then empty. */
  strict: boolean;
  /** The caller gave none, so the count is only a most. */
  isDefault?: boolean;
}

/** A count or a cap alike: room, which each pick uses some of. */
export interface Budget {
  isCap: boolean;
  isDefault?: boolean;
  /** A count or a ratio that was asked for, which even a poor sentence may fill. */
  isQuota: boolean;
  room: number;
  /** About how many sentences it stands for. */
  size: number;
  /** What a sentence costs as the only pick. */
  cost(index: number): number;
  /** What is paid for with it: itself, and under a cap its list's lead-ins. */
  partsOf(index: number): number[];
  ownCost(index: number): number;
  /** What a text costs. */
  measure(text: string): number;
}

export const ONE_SENTENCE = countOf(1);

const TYPICAL_SENTENCE = { words: 25, characters: 150 };

/** A method that `compresses` pays only for what it quotes. */
export function budgetFor(cluster: Cluster, request: Omit<BudgetRequest, "strict">, compresses = false): Budget {
  const { unit, amount, isDefault } = request;
  if (unit === "sentences") return { ...countOf(amount), isDefault, isQuota: !isDefault };
  const { sentences, reading } = cluster;
  // Each sentence pays for the separator after it, and the last has none.
  const measure = unit === "characters" ? (text: string) => text.length + 1 : countWords;
  const ownCost = memoize((index: number) =>
    measure(withBullet(sentences[index], compresses ? reading.compressed(index).alone : sentences[index].text)),
  );
  const partsOf = (index: number) => [...leadInsOf(sentences, index), index];
  const cap = {
    isCap: true,
    isQuota: unit === "ratio",
    measure,
    ownCost,
    partsOf,
    cost: (index: number) => sum(partsOf(index).map(ownCost)),
  };
  if (unit === "characters") return { ...cap, room: amount + 1, size: amount / TYPICAL_SENTENCE.characters };
  const words = unit === "ratio" ? amount * sum(sentences.map(({ length }) => length)) : amount;
  // 0.29 × 100 is 28.999999999999996.
  return { ...cap, room: Math.floor(words + 1e-9), size: words / TYPICAL_SENTENCE.words };
}

/** A budget's size where only the number of sentences is known. */
export function roughSize(sentences: number, { unit, amount }: BudgetRequest): number {
  if (unit === "ratio") return amount * sentences;
  return unit === "sentences" ? amount : amount / TYPICAL_SENTENCE[unit];
}

function countOf(sentences: number): Budget {
  const one = () => 1;
  return {
    isCap: false,
    isQuota: true,
    room: sentences,
    size: sentences,
    cost: one,
    ownCost: one,
    measure: one,
    partsOf: (index) => [index],
  };
}
