import { sum } from "../summarize/math.ts";
import type { FeatureName, Score } from "../summarize/scores.ts";
import type { Cause } from "./causes.ts";
import type { Evidence } from "./evidence.ts";
import type { Judgement } from "./judge.ts";
import type { Narrator, Voice } from "./voice.ts";

const NAMED = { causes: 2, documents: 5 };
const QUERY_FEATURES: FeatureName[] = ["query", "queryContext", "offTopic"];

/** How it won, what it adds, what carried it and who backs it: a statement each. */
export function pickText(
  judgement: Judgement,
  { keyPhrases, causes, backing = [] }: Evidence,
  narrator: Narrator,
): string[] {
  const { voice, documentOf } = narrator;
  const statements = [victoryText(judgement, voice)];
  if (keyPhrases.length > 0) statements.push(voice.adds(voice.quoted(keyPhrases)));
  if (judgement.code === "PICKED" && isOffTopic(judgement.score)) statements.push(voice.offTopic);
  else if (causes.length > 0) statements.push(causeText(causes, judgement, voice));
  if (backing.length > NAMED.documents) statements.push(voice.backedByMany(backing.length));
  else if (backing.length > 0) {
    statements.push(voice.backedBy(voice.list(backing.map(({ index }) => String(documentOf(index)))), backing.length));
  }
  return statements;
}

function victoryText({ code, standing, valueToBeat }: Judgement, voice: Voice): string {
  if (code === "PINNED") return voice.pinned;
  if (!standing) return voice.pickedInSet(voice.number(valueToBeat));
  return voice.pickedInRound(standing.round, voice.number(standing.value));
}

function causeText(causes: Cause[], { standing }: Judgement, voice: Voice): string {
  const decisive = causes.filter((cause) => cause.decisive);
  const named = (decisive.length > 0 ? decisive : causes).slice(0, NAMED.causes);
  const strengths = voice.list(named.map(({ feature }) => voice.strengths[feature]));
  // A method with no rounds scores whole sets, and a set that is early on average may hold the very last sentence.
  const [owedTo, standsOutFor] = standing
    ? [voice.owedTo, voice.standsOutFor]
    : [voice.setOwedTo, voice.setStandsOutFor];
  return decisive.length > 0 ? owedTo(strengths, named.length) : standsOutFor(strengths);
}

/** The penalty outweighs all that the query gave it. */
function isOffTopic(score: Score | null): boolean {
  const ofQuery = score?.contributions.filter(({ feature }) => QUERY_FEATURES.includes(feature)) ?? [];
  return sum(ofQuery.map(({ contribution }) => contribution)) < 0;
}
