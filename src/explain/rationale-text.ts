import { type Evidence, NO_EVIDENCE, type Side } from "./evidence.ts";
import type { Judgement } from "./judge.ts";
import { reasonText } from "./reason-text.ts";
import type { Narrator } from "./voice.ts";

export interface RationaleFacts {
  method: string;
  /** In the summary's order. */
  picks: Judgement[];
  ofPicks: Map<number, Evidence>;
  nearMisses: Judgement[];
  sentences: number;
  documents: number;
  baseline: string;
  /** The summary's, and the baseline's. */
  sides: [Side, Side];
}

const OPENING = /^(?:\P{M}\p{M}*){1,40}/u;

/** An overview, a line for each pick and for the best of the rest, and a line on the baseline. */
export function rationaleText(facts: RationaleFacts, narrator: Narrator): string {
  const { picks, documents } = facts;
  const { voice, nameOf, documentOf, textOf } = narrator;
  const quoted = new Set(picks.map(({ index }) => documentOf(index))).size;
  const overview = [voice.overview(facts.method, picks.length, facts.sentences)];
  if (documents > 1) overview.push(voice.sources(quoted, documents));
  const lineOn = (judgement: Judgement) => {
    const { index } = judgement;
    const reason = reasonText(judgement, narrator, facts.ofPicks.get(index) ?? NO_EVIDENCE);
    return `${capitalize(nameOf(index))} (“${openingOf(textOf(index))}”): ${reason}`;
  };
  const misses = facts.nearMisses.length > 0 ? [voice.passedOver, ...facts.nearMisses.map(lineOn)] : [];
  return [overview.join(" "), ...picks.map(lineOn), ...misses, comparisonText(facts, narrator)].join("\n");
}

/** Cut at a space, where the script has any. */
function openingOf(text: string): string {
  const opening = OPENING.exec(text)?.[0] ?? "";
  return opening === text ? text : `${opening.replace(/(?<=\S)[\s,;:]+\S*$/, "")}…`;
}

function comparisonText({ baseline, sides: [own, other] }: RationaleFacts, { voice }: Narrator): string {
  const statements = [voice.comparison(voice.percent(own.coverage), baseline, voice.percent(other.coverage))];
  if (own.keyPhrases.length > 0) statements.push(voice.onlyInSummary(voice.quoted(own.keyPhrases)));
  if (other.keyPhrases.length > 0) statements.push(voice.onlyInBaseline(baseline, voice.quoted(other.keyPhrases)));
  return statements.join(" ");
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
