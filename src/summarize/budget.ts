import { memoize } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import { mean, share, sum } from "../lib/math.ts";
import { countWords } from "../text/words.ts";
import type { Analysis } from "./analysis/analysis.ts";
import { labelled, leadInsOf } from "./analysis/sentences.ts";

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
export function budgetFor(analysis: Analysis, request: Omit<BudgetRequest, "strict">, compresses = false): Budget {
  const { unit, amount, isDefault } = request;
  if (unit === "sentences") return { ...countOf(amount), isDefault, isQuota: !isDefault };
  const { sentences, reading } = analysis;
  // Each sentence pays for the separator after it, and the last has none.
  const measure = unit === "characters" ? (text: string) => text.length + 1 : countWords;
  const ownCost = memoize((index: number) =>
    measure(labelled(sentences[index], compresses ? reading.compressed(index).alone : sentences[index].text)),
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

/** A summary in the making, which remembers every round, so that any can be replayed. Rounds count from 1. */
export class Draft {
  readonly picks: number[] = [];
  readonly #budget: Budget;
  /** What was left of the budget as each round began. */
  readonly #rooms: number[];
  readonly #pickedIn = new Map<number, number>();
  /** The round in which a sentence was first paid for, as a pick or as a pick's lead-in. */
  readonly #paidIn = new Map<number, number>();

  constructor(budget: Budget) {
    this.#budget = budget;
    this.#rooms = [budget.room];
  }

  /** The one that is open. */
  get round(): number {
    return this.picks.length + 1;
  }

  room(round = this.round): number {
    return this.#rooms[round - 1];
  }

  /** Whether an earlier round picked it. */
  has(index: number, round = this.round): boolean {
    return (this.#pickedIn.get(index) ?? Infinity) < round;
  }

  /** The items of a list share its lead-in. */
  cost(index: number, round = this.round): number {
    let cost = 0;
    for (const part of this.#budget.partsOf(index)) {
      if (!this.#budget.isCap || (this.#paidIn.get(part) ?? Infinity) >= round) cost += this.#budget.ownCost(part);
    }
    return cost;
  }

  fits(index: number, round = this.round): boolean {
    return this.cost(index, round) <= this.room(round);
  }

  take(index: number): void {
    const { round } = this;
    this.#rooms.push(this.room() - this.cost(index));
    for (const part of this.#budget.partsOf(index)) if (!this.#paidIn.has(part)) this.#paidIn.set(part, round);
    this.#pickedIn.set(index, round);
    this.picks.push(index);
  }
}

/** What is left of a budget after these picks. */
export function roomAfter(budget: Budget, picks: number[]): number {
  const draft = new Draft(budget);
  for (const index of picks) draft.take(index);
  return draft.room();
}

// Budgets that are refused. No check here needs a vector, so each can be made before anything is encoded.

/** Each sentence may have to be compared with each pick. This many comparisons take some seconds. */
export const MAX_COMPARISONS = 50_000_000;

/** `competing` is how many of the candidates will be kept, where it is not yet known which. */
export function checkComparisons(
  candidates: number[],
  budget: Budget,
  pins: number,
  competing = candidates.length,
): void {
  if (competing ** 2 <= MAX_COMPARISONS) return;
  const fitting = Math.ceil(share(budget.room, mean(candidates.map(budget.cost))));
  const picks = Math.min(competing, Math.max(pins, fitting));
  if (picks * competing <= MAX_COMPARISONS) return;
  throw new GistqlError(
    "LIMIT_EXCEEDED",
    `picking about ${picks} of ${competing} sentences passes the limit of ${MAX_COMPARISONS} comparisons; ask for a shorter summary`,
    "options",
  );
}

export function checkStrictPins(pinned: number[], budget: Budget): void {
  if (roomAfter(budget, pinned) >= 0) return;
  throw new GistqlError("BAD_USER_INPUT", "these exceed the budget, and strict is set", "options.pin");
}
