import type { Judgement } from "./judge.ts";
import { reasonText, type SentenceNamer } from "./reason-text.ts";
import type { Voice } from "./voice.ts";

export interface RationaleFacts {
  method: string;
  /** In the summary's order. */
  picks: Judgement[];
  sentences: number;
  documents: number;
  documentsQuoted: number;
  coverage: number;
  baseline: string;
  baselineCoverage: number;
}

/** An overview, and then a line for each pick. */
export function rationaleText(facts: RationaleFacts, nameOf: SentenceNamer, voice: Voice): string {
  const overview = [
    voice.overview(facts.method, facts.picks.length, facts.sentences),
    ...(facts.documents > 1 ? [voice.sources(facts.documentsQuoted, facts.documents)] : []),
    voice.comparison(voice.percent(facts.coverage), facts.baseline, voice.percent(facts.baselineCoverage)),
  ];
  const lines = facts.picks.map((pick) => `${capitalize(nameOf(pick.index))}: ${reasonText(pick, nameOf, voice)}`);
  return [overview.join(" "), ...lines].join("\n");
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
