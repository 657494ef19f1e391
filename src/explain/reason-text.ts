import type { Evidence } from "./evidence.ts";
import { isPick, type Judgement } from "./judge.ts";
import { pickText } from "./pick-text.ts";
import type { Narrator } from "./voice.ts";

export function reasonText(judgement: Judgement, narrator: Narrator, evidence: Evidence): string {
  const { voice } = narrator;
  const statements = isPick(judgement) ? pickText(judgement, evidence, narrator) : [lossText(judgement, narrator)];
  // Flaws are named only where they weighed in what is stated.
  const wasWeighed = ["PICKED", "OUTSCORED", "FILLER"].includes(judgement.code);
  const flaws = (wasWeighed && judgement.standing?.flaws) || [];
  if (flaws.length > 0) statements.push(voice.markedDown(voice.list(flaws.map((flaw) => voice.flaws[flaw]))));
  return statements.join(" ");
}

function lossText(judgement: Judgement, narrator: Narrator): string {
  const { voice, nameOf } = narrator;
  const { code, standing, isCopy, measure = 0 } = judgement;
  const rival = judgement.rival === undefined ? "" : nameOf(judgement.rival);
  switch (code) {
    case "REPEATS":
      return isCopy || !standing ? voice.sameWords(rival) : voice.overlaps(rival, voice.number(standing.redundancy));
    case "EXCLUDED":
      return rival ? voice.copyOfExcluded(rival) : voice.excluded;
    case "TOO_LONG":
      if (judgement.isCrowdedOut) return voice.crowdedOut;
      return standing ? voice.noLongerFitted(standing.round + 1) : voice.tooLong;
    case "FRAGMENT":
      return voice.fragment;
    case "FILLER":
      return voice.filler(voice.number(standing?.value ?? 0), voice.number(measure));
    case "IRRELEVANT":
      return voice.irrelevant(voice.number(measure));
    case "PRUNED":
      return judgement.isUnlisted ? voice.unlisted : voice.pruned;
    default:
      return outscoredText(judgement, rival, narrator);
  }
}

function outscoredText(judgement: Judgement, rival: string, { voice, nameOf }: Narrator): string {
  const { standing, margin, valueToBeat, displaced = [] } = judgement;
  if (margin === undefined) return voice.inNoSet;
  const figures = [margin, valueToBeat - margin, valueToBeat].map(voice.number) as [string, string, string];
  if (!standing) return voice.lostSet(voice.list(displaced.map(nameOf)), ...figures);
  return margin === 0 ? voice.tiedRound(standing.round, rival) : voice.lostRound(standing.round, rival, ...figures);
}
