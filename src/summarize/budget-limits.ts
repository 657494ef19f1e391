// Budgets that are refused. No check here needs a vector, so each can be made before anything is encoded.
import { GistqlError } from "../errors.ts";
import type { Budget } from "./budget.ts";
import { roomAfter } from "./draft.ts";
import { mean, share } from "./math.ts";

/** Each sentence may have to be compared with each pick. This many comparisons take some seconds. */
export const MOST_COMPARISONS = 50_000_000;

/** `competing` is how many of the entrants will be kept, where it is not yet known which. */
export function checkComparisons(entrants: number[], budget: Budget, pins: number, competing = entrants.length): void {
  if (competing ** 2 <= MOST_COMPARISONS) return;
  const fitting = Math.ceil(share(budget.room, mean(entrants.map(budget.cost))));
  const picks = Math.min(competing, Math.max(pins, fitting));
  if (picks * competing <= MOST_COMPARISONS) return;
  throw new GistqlError(
    "LIMIT_EXCEEDED",
    `picking about ${picks} of ${competing} sentences passes the limit of ${MOST_COMPARISONS} comparisons; ask for a shorter summary`,
    "options",
  );
}

export function checkStrictPins(pinned: number[], budget: Budget): void {
  if (roomAfter(budget, pinned) >= 0) return;
  throw new GistqlError("BAD_USER_INPUT", "these exceed the budget, and strict is set", "options.pin");
}
