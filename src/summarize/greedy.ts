import TinyQueue from "tinyqueue";
import { GistqlError } from "../errors.ts";
import type { Budget } from "./budget.ts";
import type { Cluster } from "./cluster.ts";
import { clamp, mean, share } from "./math.ts";
import type { MethodRequest, Standing } from "./selection.ts";

export interface Contest {
  entrants: number[];
  /** Sentences that enter only when every entrant has been picked. */
  reserves?: number[];
  /** Absent where repeats cost nothing. */
  similarity?(a: number, b: number): number;
  /** The end of a cap stays unused unless a pick has this share of the value of the best sentence too long for it. */
  fillerShare?: number;
  /** A sentence's worth in a round, given its highest similarity with a pick. */
  rate(index: number, redundancy: number, round: number): Standing;
  /** Returns the sentences whose worth the pick may raise. No other's may ever rise. */
  onPick?(index: number, round: number): number[];
}

export interface Round {
  pick: number;
  standing: Standing;
  /** What was left of the budget when it began. */
  room: number;
}

export interface Outcome {
  rounds: Round[];
  /** Where fillers were refused: what was left of the budget, and the value of the best sentence too long for that. */
  unused?: { room: number; valueToBeat: number };
}

interface Entry {
  index: number;
  standing: Standing;
  /** How many picks its redundancy takes account of. */
  compared: number;
}

/** Each sentence may have to be compared with each pick. This many comparisons take some seconds. */
export const MOST_COMPARISONS = 50_000_000;

/**
 * Picks the most valuable sentence that fits, until none does. Since values only fall, an earlier round's value is an
 * upper bound, and only the leader needs rating again (Minoux's lazy greedy algorithm). Its gain is quick to renew, so
 * it is compared with the picks only if it then still leads.
 */
export function pickGreedily(
  { sentences }: Cluster,
  { budget, pinned = [] }: MethodRequest,
  contest: Contest,
): Outcome {
  if (contest.similarity) checkComparisons(contest.entrants, budget, pinned.length);
  const rounds: Round[] = [];
  const wordings = new Set<number>();
  const isSaid = (index: number) => wordings.has(sentences[index].wording);
  let { room } = budget;

  const rate = (index: number, redundancy = 0, compared = 0): Entry => ({
    index,
    compared,
    standing: contest.rate(index, redundancy, rounds.length + 1),
  });

  /** Its exact rating. Only the picks that it has not met can raise its redundancy. */
  function compare({ index, standing, compared }: Entry): Entry {
    let { redundancy } = standing;
    for (let unseen = compared; contest.similarity && unseen < rounds.length; unseen++) {
      redundancy = clamp(contest.similarity(index, rounds[unseen].pick), redundancy, 1);
    }
    return rate(index, redundancy, rounds.length);
  }

  function take({ index, standing }: Entry): number[] {
    rounds.push({ pick: index, standing, room });
    wordings.add(sentences[index].wording);
    room -= budget.cost(index);
    return contest.onPick?.(index, standing.round) ?? [];
  }

  /** Set where the leader would only fill the end of a cap. It brings the others' ratings up to date. */
  function refuseFiller(leader: Entry, crowdedOut: Entry[]): Outcome["unused"] {
    if (!contest.fillerShare || !isNearlyFull(budget, room)) return undefined;
    let valueToBeat = 0;
    for (const [at, entry] of crowdedOut.entries()) {
      if (isSaid(entry.index)) continue;
      crowdedOut[at] = compare(entry);
      valueToBeat = Math.max(valueToBeat, crowdedOut[at].standing.value);
    }
    return leader.standing.value < contest.fillerShare * valueToBeat ? { room, valueToBeat } : undefined;
  }

  function pickFrom(field: number[]): Outcome["unused"] {
    const members = new Set(field);
    const entries = field.map((index) => rate(index));
    const queue = new TinyQueue(entries, (a, b) => b.standing.value - a.standing.value || a.index - b.index);
    const crowdedOut: Entry[] = [];
    for (let leader = queue.pop(); leader && room > 0; leader = queue.pop()) {
      const { index, standing, compared } = leader;
      if (isSaid(index) || budget.cost(index) > budget.room) continue;
      if (budget.cost(index) > room) crowdedOut.push(leader);
      else if (standing.round <= rounds.length) queue.push(rate(index, standing.redundancy, compared));
      else if (compared < rounds.length) queue.push(compare(leader));
      else {
        const unused = refuseFiller(leader, crowdedOut);
        if (unused) return unused;
        for (const risen of take(leader)) if (members.has(risen)) queue.push(rate(risen));
      }
    }
    return undefined;
  }

  for (const index of pinned) take(compare(rate(index)));
  const unused = pickFrom(contest.entrants);
  const needsReserves = room > 0 && contest.entrants.every(isSaid);
  return { rounds, unused: needsReserves ? pickFrom(contest.reserves ?? []) : unused };
}

/** Less than a usual sentence is left, and most of the cap is spent. */
function isNearlyFull({ isCap, room: cap, size }: Budget, room: number): boolean {
  return isCap && room / cap <= Math.min(0.4, 0.8 / size);
}

function checkComparisons(entrants: number[], budget: Budget, pins: number): void {
  const fitting = Math.ceil(share(budget.room, mean(entrants.map(budget.cost))));
  const picks = Math.min(entrants.length, Math.max(pins, fitting));
  if (picks * entrants.length <= MOST_COMPARISONS) return;
  throw new GistqlError(
    "LIMIT_EXCEEDED",
    `picking about ${picks} of ${entrants.length} sentences passes the limit of ${MOST_COMPARISONS} comparisons; ask for a shorter summary`,
    "options",
  );
}
