import type { MethodName } from "../summarize/methods/index.ts";
import { type Evidence, NO_EVIDENCE, type Side } from "./evidence.ts";
import type { Judgement } from "./judge.ts";
import { reasonText } from "./reason-text.ts";
import { type Narrator, quoteOf } from "./voice.ts";

export interface RationaleFacts {
  /** In the summary's order. */
  picks: Judgement[];
  ofPicks: Map<number, Evidence>;
  nearMisses: Judgement[];
  sentences: number;
  documents: number;
  baseline: MethodName;
  /** The summary's, and the baseline's. */
  sides: [Side, Side];
}

/** An overview, a line for each pick and for the best of the rest, and a line on the baseline. */
export function rationaleText(facts: RationaleFacts, narrator: Narrator): string {
  const { picks, documents } = facts;
  const { voice, documentOf } = narrator;
  const quoted = new Set(picks.map(({ index }) => documentOf(index))).size;
  const overview = [voice.overview(picks.length, facts.sentences)];
  if (documents > 1) overview.push(voice.sources(quoted, documents));
  const lineOn = (judgement: Judgement) => {
    const { index } = judgement;
    const reason = reasonText(judgement, narrator, facts.ofPicks.get(index) ?? NO_EVIDENCE);
    return `${capitalize(quoteOf(index, narrator))}: ${reason}`;
  };
  const misses = facts.nearMisses.length > 0 ? [voice.passedOver, ...facts.nearMisses.map(lineOn)] : [];
  return [overview.join(" "), ...picks.map(lineOn), ...misses, comparisonText(facts, narrator)].join("\n");
}

function comparisonText({ baseline, sides: [own, other] }: RationaleFacts, { voice }: Narrator): string {
  const statements = [
    voice.comparison(voice.percent(own.coverage), voice.baselines[baseline], voice.percent(other.coverage)),
  ];
  if (own.keyPhrases.length > 0) statements.push(voice.onlyInSummary(voice.quoted(own.keyPhrases)));
  if (other.keyPhrases.length > 0) statements.push(voice.onlyInBaseline(voice.quoted(other.keyPhrases)));
  return statements.join(" ");
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
