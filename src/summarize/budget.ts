import { sum } from "./math.ts";
import type { Sentence } from "./sentences.ts";

export const BUDGET_UNITS = ["sentences", "words", "characters", "ratio"] as const;

export interface BudgetRequest {
  unit: (typeof BUDGET_UNITS)[number];
  amount: number;
  /** Never exceed a cap, even if the summary is then empty. */
  strict: boolean;
}

/** A count or a cap alike: room, which each pick uses some of. */
export interface Budget {
  isCap: boolean;
  room: number;
  cost(index: number): number;
  /** About how many sentences it stands for. */
  size: number;
}

export const ONE_SENTENCE = countOf(1);

const TYPICAL_SENTENCE = { words: 25, characters: 150 };

export function budgetFor(sentences: Sentence[], { unit, amount }: Omit<BudgetRequest, "strict">): Budget {
  if (unit === "sentences") return countOf(amount);
  if (unit === "characters") {
    // Each sentence pays for the separator after it, and the last has none.
    const cost = (index: number) => sentences[index].text.length + 1;
    return { isCap: true, room: amount + 1, cost, size: amount / TYPICAL_SENTENCE.characters };
  }
  const words = unit === "ratio" ? amount * sum(sentences.map(({ length }) => length)) : amount;
  // 0.29 × 100 is 28.999999999999996.
  const room = Math.floor(words + 1e-9);
  return { isCap: true, room, cost: (index) => sentences[index].length, size: words / TYPICAL_SENTENCE.words };
}

/** A budget's size where only the number of sentences is known. */
export function roughSize(sentences: number, { unit, amount }: BudgetRequest): number {
  if (unit === "ratio") return amount * sentences;
  return unit === "sentences" ? amount : amount / TYPICAL_SENTENCE[unit];
}

function countOf(sentences: number): Budget {
  return { isCap: false, room: sentences, cost: () => 1, size: sentences };
}
