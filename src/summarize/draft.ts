import type { Budget } from "./budget.ts";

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
