import { getOrCreate, memoize } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import { mean, share, sum } from "../lib/math.ts";
import { joinSentences } from "../text/punctuation.ts";
import { countTokens, DEFAULT_TOKENIZER, type Tokenizer } from "../text/tokens.ts";
import { countWords } from "../text/words.ts";
import type { Analysis } from "./analysis/analysis.ts";
import { labelled, leadInsOf, type Sentence } from "./analysis/sentences.ts";

export interface BudgetRequest {
  unit: BudgetUnit;
  amount: number;
  tokenizer?: Tokenizer;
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
  /** Set where texts may cost more together than apart: the most that the finished summary may measure. */
  limit?: number;
}

export const ONE_SENTENCE = countOf(1);

type Asked = Omit<BudgetRequest, "strict">;

interface Unit {
  /** It only bounds the length, and so asks for nothing to be filled. */
  isLength: boolean;
  /** About how many sentences an amount stands for, in a source of so many. */
  roughSize(amount: number, sentences: number): number;
  budget(analysis: Analysis, request: Asked, compresses: boolean): Budget;
}

const TYPICAL_SENTENCE = { words: 25, characters: 150, tokens: 32 };

const UNITS = {
  sentences: {
    isLength: false,
    roughSize: (amount) => amount,
    budget: (_, { amount, isDefault }) => ({ ...countOf(amount), isDefault, isQuota: !isDefault }),
  },
  words: {
    isLength: true,
    roughSize: (amount) => amount / TYPICAL_SENTENCE.words,
    budget: (analysis, { amount }, compresses) => capOnWords(analysis, amount, compresses),
  },
  characters: {
    isLength: true,
    roughSize: (amount) => amount / TYPICAL_SENTENCE.characters,
    budget: (analysis, { amount }, compresses) => ({
      // Each sentence pays for the separator after it, and the last has none.
      ...pricesBy(analysis, (text) => text.length + 1, compresses),
      room: amount + 1,
      size: amount / TYPICAL_SENTENCE.characters,
    }),
  },
  ratio: {
    isLength: false,
    roughSize: (amount, sentences) => amount * sentences,
    budget: (analysis, { amount }, compresses) => ({
      ...capOnWords(analysis, amount * sum(analysis.sentences.map(({ length }) => length)), compresses),
      isQuota: true,
    }),
  },
  tokens: {
    isLength: true,
    roughSize: (amount) => amount / TYPICAL_SENTENCE.tokens,
    budget: (analysis, { amount, tokenizer = DEFAULT_TOKENIZER }, compresses) => ({
      ...pricesInTokens(analysis, tokenizer, compresses),
      room: amount,
      limit: amount,
      size: amount / TYPICAL_SENTENCE.tokens,
    }),
  },
} satisfies Record<string, Unit>;

export type BudgetUnit = keyof typeof UNITS;
export const BUDGET_UNITS = Object.keys(UNITS) as BudgetUnit[];

const unitOf = ({ unit }: Asked): Unit => UNITS[unit];

/** A method that `compresses` pays only for what it quotes. */
export function budgetFor(analysis: Analysis, request: Asked, compresses = false): Budget {
  return unitOf(request).budget(analysis, request, compresses);
}

/** A budget's size where only the number of sentences is known. */
export function roughSize(sentences: number, request: Asked): number {
  return unitOf(request).roughSize(request.amount, sentences);
}

export function isLength(request: Asked): boolean {
  return unitOf(request).isLength;
}

type Text = Pick<Analysis, "sentences" | "reading">;
type Prices = Omit<Budget, "room" | "size">;

/** A sentence as it is quoted where it follows nothing, without its lead-ins. */
function ownText({ sentences, reading }: Text, index: number, compresses: boolean): string {
  return labelled(sentences[index], compresses ? reading.compressed(index).alone : sentences[index].text);
}

/** A sentence as it would stand in a summary of its own. */
export function textAlone(text: Text, index: number, compresses: boolean): string {
  return joinSentences([...leadInsOf(text.sentences, index), index].map((part) => ownText(text, part, compresses)));
}

function capOnWords(text: Text, words: number, compresses: boolean): Budget {
  // 0.29 × 100 is 28.999999999999996.
  const room = Math.floor(words + 1e-9);
  return { ...pricesBy(text, countWords, compresses), room, size: words / TYPICAL_SENTENCE.words };
}

/** For a measure that adds up over the sentences. */
function pricesBy(text: Text, measure: Budget["measure"], compresses: boolean): Prices {
  return pricesOf(text, measure, (index) => measure(ownText(text, index, compresses)));
}

function pricesOf({ sentences }: Text, measure: Budget["measure"], price: Budget["ownCost"]): Prices {
  const ownCost = memoize(price);
  const partsOf = (index: number) => [...leadInsOf(sentences, index), index];
  return { isCap: true, isQuota: false, measure, ownCost, partsOf, cost: (index) => sum(partsOf(index).map(ownCost)) };
}

/** Counting tokens is slow, and an explanation selects many times. */
const tokenPrices = new WeakMap<Sentence[], Map<string, Prices>>();

/** Exact for a summary of one pick. A separator may cost a token, or save one by joining the word after it. */
function pricesInTokens({ sentences, reading }: Text, tokenizer: Tokenizer, compresses: boolean): Prices {
  const known = getOrCreate(tokenPrices, sentences, () => new Map<string, Prices>());
  return getOrCreate(known, `${tokenizer} ${compresses}`, () => {
    const text = { sentences, reading };
    const measure = (quoted: string) => countTokens(quoted, tokenizer);
    const alone = memoize((index: number) => measure(textAlone(text, index, compresses)));
    return pricesOf(text, measure, (index) => {
      const { leadIn } = sentences[index];
      return Math.max(1, alone(index) - (leadIn === undefined ? 0 : alone(leadIn)));
    });
  });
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
  // Under a limit, only the finished summary can tell.
  if (budget.limit === undefined && roomAfter(budget, pinned) < 0) throw pinsExceed();
}

export function pinsExceed(): GistqlError {
  return new GistqlError("BAD_USER_INPUT", "these exceed the budget, and strict is set", "options.pin");
}
