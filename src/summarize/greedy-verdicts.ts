import { lazy } from "../collections.ts";
import type { Cluster } from "./cluster.ts";
import { Draft } from "./draft.ts";
import { type Contest, pickGreedily, type Rating } from "./greedy.ts";
import { clamp } from "./math.ts";
import { FLAWS } from "./reading/flaws.ts";
import { repeatsOf } from "./reading/repeats.ts";
import type { Drawback, MethodRequest, Selection, Verdict } from "./selection.ts";

/** From this similarity on, a sentence is said to share much with a pick. */
const OVERLAP = 0.6;

/** Runs a contest, and can then replay any round to say why a sentence lost. */
export function runContest(
  cluster: Cluster,
  request: MethodRequest,
  contest: Contest,
  draft = new Draft(request.budget),
): Omit<Selection, "scoreOf"> {
  const { budget, pinned = [] } = request;
  const { rounds, unused, firstRoundOfReserves, barred } = pickGreedily(cluster, request, contest, draft);
  const { picks } = draft;
  const wordingOf = (index: number) => cluster.sentences[index].wording;
  const roundSaying = lazy(() => new Map(rounds.map((round) => [wordingOf(round.pick), round])));
  const reserves = lazy(() => new Set(contest.reserves));
  const saysNothingNew = lazy(() => repeatsOf(cluster, picks));
  // One verdict replays several rounds, which share their comparisons with the picks.
  let compared = { index: -1, similarities: [] as number[] };

  function replay(index: number, round: number): { standing: Rating; nearest?: number } {
    if (compared.index !== index) compared = { index, similarities: [] };
    let nearest: number | undefined;
    let highest = -Infinity;
    for (let earlier = 0; contest.similarity && earlier < round - 1; earlier++) {
      compared.similarities[earlier] ??= contest.similarity(index, picks[earlier]);
      const similarity = compared.similarities[earlier];
      if (similarity > highest) [highest, nearest] = [similarity, picks[earlier]];
    }
    return { standing: contest.rate(index, clamp(highest, 0, 1), round), nearest };
  }

  /** A reader checks a reason against the whole summary, and not against an earlier round. */
  function drawbackOf(index: number, { flaws = [] }: Rating): Drawback | undefined {
    const lasting = flaws.length > 0 ? (contest.drawbacksOf?.(index) ?? []) : [];
    return flaws.flatMap((flaw) => lasting.filter((drawback) => drawback.flaw === flaw))[0];
  }

  /** `otherwise`, unless it says nothing new, or its flaws kept it from a value that would have won. */
  function explain(index: number, round: number, valueToBeat: number, otherwise: Verdict): Verdict {
    const { standing, nearest } = replay(index, round);
    const { flaws = [], clarity = 1, redundancy, value } = standing;
    if (nearest !== undefined && saysNothingNew()(index, round, redundancy)) {
      return { code: "REPEATS", rival: nearest, standing };
    }
    const isBarred = standing.isBarred && !rounds[round - 1]?.isLastResort;
    const wouldHaveWon = isBarred && value > valueToBeat;
    const drawback = drawbackOf(index, standing) ?? (wouldHaveWon && flaws[0] ? { flaw: flaws[0] } : undefined);
    const code = drawback && (isBarred || value / clarity > valueToBeat) ? FLAWS[drawback.flaw] : "OUTSCORED";
    const facts = { standing, drawback, overlaps: redundancy >= OVERLAP || wouldHaveWon ? nearest : undefined };
    if (code !== "OUTSCORED") return { code, ...facts };
    return wouldHaveWon ? { code: "IDLE", ...facts } : { ...otherwise, ...facts };
  }

  /** Of one that still fitted when the picking ended. */
  function explainEnd(index: number): Verdict {
    const { code = "IDLE", valueToBeat } = unused ?? {};
    return explain(index, draft.round, code === "IDLE" ? (valueToBeat ?? Infinity) : Infinity, {
      code,
      measure: valueToBeat,
    });
  }

  function explainLoss(index: number, round: number): Verdict {
    const winner = rounds[round - 1];
    const next = rounds.slice(round, round + 2).find(({ neededBy }) => neededBy === undefined);
    const later = next && replay(index, next.standing.round).standing;
    if (later && !later.isBarred && later.value > next.standing.value) {
      return { code: "TOO_LONG", standing: replay(index, round).standing };
    }
    return explain(index, round, winner.standing.value, { code: "OUTSCORED", rival: winner.pick });
  }

  function verdictOn(index: number): Verdict {
    const pin = pinned.indexOf(index);
    if (pin >= 0) return { code: "PINNED", standing: rounds[pin].standing };
    const twin = roundSaying().get(wordingOf(index));
    if (twin?.pick === index) {
      const { standing, neededBy, isLastResort } = twin;
      return { code: "PICKED", standing, neededBy, isLastResort, drawback: drawbackOf(index, standing) };
    }
    const firstRound = reserves().has(index) ? firstRoundOfReserves : 1;
    if (twin) {
      const { round } = twin.standing;
      return {
        code: "REPEATS",
        rival: twin.pick,
        standing: round >= firstRound ? replay(index, round).standing : undefined,
      };
    }
    if (firstRound > draft.round) return { code: "FRAGMENT" };
    if (budget.cost(index) > budget.room) return { code: "TOO_LONG" };
    if (draft.room() > 0 && draft.fits(index)) return explainEnd(index);
    const lastRound =
      rounds.findLastIndex(({ neededBy }, at) => neededBy === undefined && draft.fits(index, at + 1)) + 1;
    if (lastRound <= pinned.length) return { code: "TOO_LONG", isCrowdedOut: true };
    // A reserve may have fitted only while it still had to wait.
    return lastRound < firstRound ? { code: "FRAGMENT" } : explainLoss(index, lastRound);
  }

  return { picks, verdictOn, unfit: [...barred] };
}
