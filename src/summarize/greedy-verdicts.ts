import { lazy } from "../collections.ts";

import type { Cluster } from "./cluster.ts";
import { type Contest, pickGreedily, type Round } from "./greedy.ts";
import { clamp } from "./math.ts";
import type { MethodRequest, Selection, Standing, Verdict } from "./selection.ts";

/** From here on, overlap with the picks is called a repeat. Less overlap only makes a sentence lose. */
const REPEAT = { similarity: 0.6, gainLeft: 0.5, similarityBesideGain: 0.3 };

/** Runs a contest, and can then replay any round to say why a sentence lost. */
export function runContest(cluster: Cluster, request: MethodRequest, contest: Contest): Omit<Selection, "scoreOf"> {
  const { budget, pinned = [] } = request;
  const { rounds, unused } = pickGreedily(cluster, request, contest);
  const wordingOf = (index: number) => cluster.sentences[index].wording;
  const roundSaying = lazy(() => new Map(rounds.map((round) => [wordingOf(round.pick), round])));
  const reserves = lazy(() => new Set(contest.reserves));
  const firstRoundOfReserves = lazy(() => {
    const saidIn = contest.entrants.map((index) => roundSaying().get(wordingOf(index))?.standing.round ?? Infinity);
    return saidIn.reduce((a, b) => Math.max(a, b), 0) + 1;
  });

  function verdictOn(index: number): Verdict {
    const pin = pinned.indexOf(index);
    if (pin >= 0) return { code: "PINNED", standing: rounds[pin].standing };
    const twin = roundSaying().get(wordingOf(index));
    if (twin?.pick === index) return { code: "PICKED", standing: twin.standing };
    const firstRound = reserves().has(index) ? firstRoundOfReserves() : 1;
    if (twin) {
      const { round } = twin.standing;
      const standing = round >= firstRound ? replay(contest, rounds, index, round).standing : undefined;
      return { code: "REPEATS", rival: twin.pick, standing };
    }
    if (reserves().has(index) && firstRound > rounds.length) return { code: "FRAGMENT" };
    if (unused && budget.cost(index) <= unused.room) {
      const { standing } = replay(contest, rounds, index, rounds.length + 1);
      return { code: "FILLER", standing, measure: unused.valueToBeat };
    }
    const lastRound = rounds.findLastIndex(({ room }) => budget.cost(index) <= room) + 1;
    if (lastRound > 0 && lastRound <= pinned.length) return { code: "TOO_LONG", isCrowdedOut: true };
    if (lastRound === 0) return { code: "TOO_LONG" };
    // A reserve may have fitted only while it still had to wait.
    return lastRound < firstRound ? { code: "FRAGMENT" } : explainLoss(contest, rounds, index, lastRound);
  }

  return { picks: rounds.map(({ pick }) => pick), verdictOn };
}

function explainLoss(contest: Contest, rounds: Round[], index: number, lastRound: number): Verdict {
  const { standing, nearest } = replay(contest, rounds, index, lastRound);
  const next = rounds[lastRound];
  if (next && replay(contest, rounds, index, lastRound + 1).standing.value > next.standing.value) {
    return { code: "TOO_LONG", standing };
  }
  const winner = rounds[lastRound - 1];
  const unopposed = contest.rate(index, 0, 1);
  const overlaps =
    standing.redundancy >= REPEAT.similarity ||
    (standing.redundancy >= REPEAT.similarityBesideGain &&
      unopposed.gain > 0 &&
      standing.gain <= REPEAT.gainLeft * unopposed.gain);
  const lostByOverlap = overlaps && nearest !== undefined && unopposed.value > winner.standing.value;
  return lostByOverlap
    ? { code: "REPEATS", rival: nearest, standing }
    : { code: "OUTSCORED", rival: winner.pick, standing };
}

function replay(
  contest: Contest,
  rounds: Round[],
  index: number,
  round: number,
): { standing: Standing; nearest?: number } {
  let nearest: number | undefined;
  let highest = -Infinity;
  for (let earlier = 0; contest.similarity && earlier < round - 1; earlier++) {
    const similarity = contest.similarity(index, rounds[earlier].pick);
    if (similarity > highest) [highest, nearest] = [similarity, rounds[earlier].pick];
  }
  const redundancy = clamp(highest, 0, 1);
  return { standing: contest.rate(index, redundancy, round), nearest };
}
