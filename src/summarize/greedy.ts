import TinyQueue from "tinyqueue";
import { GistqlError } from "../errors.ts";
import type { Budget } from "./budget.ts";
import type { Cluster } from "./cluster.ts";
import { clamp, mean } from "./math.ts";
import type { Standing } from "./selection.ts";

export interface Contest {
  entrants: number[];
  /** Sentences that enter only when every entrant has been picked. */
  reserves?: number[];
  /** Absent where repeats cost nothing. */
  similarity?(a: number, b: number): number;
  /** A sentence's worth in a round, given its highest similarity with a pick. It must never rise with the rounds. */
  rate(index: number, redundancy: number, round: number): Pick<Standing, "gain" | "value">;
  onPick?(index: number, round: number): void;
}

export interface Round {
  pick: number;
  standing: Standing;
  /** What was left of the budget when it began. */
  room: number;
}

interface Entry extends Standing {
  index: number;
}

/** Each sentence may have to be compared with each pick. This many comparisons take some seconds. */
const MOST_COMPARISONS = 50_000_000;

/**
 * Picks the most valuable sentence that fits, until none does. Since values only fall, an earlier round's value is an
 * upper bound, and only the leader needs rating again (Minoux's lazy greedy algorithm).
 */
export function pickGreedily({ sentences }: Cluster, budget: Budget, contest: Contest): Round[] {
  if (contest.similarity) checkComparisons(contest.entrants, budget);
  const rounds: Round[] = [];
  const wordings = new Set<number>();
  const isSaid = (index: number) => wordings.has(sentences[index].wording);
  let { room } = budget;

  const rateAgain = ({ index, round: ratedIn, redundancy: known }: Omit<Entry, "gain" | "value">): Entry => {
    const round = rounds.length + 1;
    let redundancy = known;
    for (let unseen = ratedIn - 1; contest.similarity && unseen < rounds.length; unseen++) {
      redundancy = clamp(contest.similarity(index, rounds[unseen].pick), redundancy, 1);
    }
    return { index, round, redundancy, ...contest.rate(index, redundancy, round) };
  };

  for (const field of [contest.entrants, contest.reserves ?? []]) {
    const entries = field.map((index) => rateAgain({ index, round: 1, redundancy: 0 }));
    const queue = new TinyQueue(entries, (a, b) => b.value - a.value || a.index - b.index);
    for (let leader = queue.pop(); leader && room > 0; leader = queue.pop()) {
      const { index, ...standing } = leader;
      if (budget.cost(index) > room || isSaid(index)) continue;
      if (standing.round <= rounds.length) {
        queue.push(rateAgain(leader));
        continue;
      }
      rounds.push({ pick: index, standing, room });
      wordings.add(sentences[index].wording);
      room -= budget.cost(index);
      contest.onPick?.(index, standing.round);
    }
    if (room === 0 || !field.every(isSaid)) break;
  }
  return rounds;
}

function checkComparisons(entrants: number[], budget: Budget): void {
  const picks = Math.min(entrants.length, Math.ceil(budget.room / mean(entrants.map(budget.cost))));
  if (picks * entrants.length <= MOST_COMPARISONS) return;
  throw new GistqlError(
    "LIMIT_EXCEEDED",
    `picking about ${picks} of ${entrants.length} sentences passes the limit of ${MOST_COMPARISONS} comparisons; ask for a shorter summary`,
    "options",
  );
}
