import { unique } from "../lib/collections.ts";
import { sum } from "../lib/math.ts";
import type { MethodName } from "../summarize/methods.ts";
import type { FeatureName, Score } from "../summarize/scores.ts";
import { isPick, type Judgement } from "./decisions.ts";
import { type Cause, type Evidence, NO_EVIDENCE, type Side } from "./evidence.ts";
import { type Narrator, quoteOf, type Voice } from "./locales/locale.ts";

interface RationaleFacts {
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

const NAMED = { causes: 2, documents: 5 };
const QUERY_FEATURES: FeatureName[] = ["query", "queryContext", "offTopic"];
/** True of nearly every sentence, so no reader would take them for a reason. */
const TRIVIAL: FeatureName[] = ["aside", "fragment", "item", "afterBreak"];
/** These favour the opener by their presence, and later picks by their absence. */
const TRIVIAL_LATER: FeatureName[] = [...TRIVIAL, "first", "dateline"];
/** A sentence that lost by less than this share of the winner's value came close. */
const CLOSE = 0.15;

/** In plain words. The numbers behind them are in the reason's other fields. */
export function reasonText(judgement: Judgement, narrator: Narrator, evidence: Evidence): string {
  return (isPick(judgement) ? pickText(judgement, evidence, narrator) : lossText(judgement, narrator)).join(" ");
}

/** How it came in, what it adds, what carried it and who backs it: a statement each. */
function pickText(judgement: Judgement, evidence: Evidence, narrator: Narrator): string[] {
  const { voice, documentOf } = narrator;
  const { backing = [] } = evidence;
  // One common word is no news to a reader.
  const keyPhrases = evidence.keyPhrases.filter(({ text }) => !/^\p{Ll}+$/u.test(text));
  const causes = evidence.causes.filter(
    ({ feature }) => !(judgement.isOpener ? TRIVIAL : TRIVIAL_LATER).includes(feature),
  );
  const hasCompeted = judgement.code === "PICKED" && judgement.neededBy === undefined;
  const statements = [entryText(judgement, narrator)];
  if (keyPhrases.length > 0) statements.push(voice.adds(voice.either(keyPhrases)));
  if (hasCompeted && isOffTopic(judgement.score)) statements.push(voice.offTopic);
  else if (hasCompeted && !judgement.isLastResort && causes.length > 0)
    statements.push(causeText(causes, judgement, voice));
  if (backing.length > NAMED.documents) statements.push(voice.backedByMany(backing.length));
  else if (backing.length > 0) {
    statements.push(voice.backedBy(voice.list(backing.map(({ index }) => String(documentOf(index)))), backing.length));
  }
  const drawback = hasCompeted && drawbackText(judgement, voice);
  return drawback ? [...statements, voice.inSpiteOf(drawback)] : statements;
}

function entryText({ code, standing, neededBy, isLastResort, isOpener }: Judgement, narrator: Narrator): string {
  const { voice } = narrator;
  if (code === "PINNED") return voice.pinned;
  if (neededBy !== undefined) return voice.neededBy(quoteOf(neededBy, narrator));
  if (isLastResort) return voice.lastResort;
  if (isOpener) return voice.opens;
  return standing ? voice.picked : voice.pickedInSet;
}

function causeText(causes: Cause[], { standing }: Judgement, voice: Voice): string {
  const decisive = causes.filter((cause) => cause.decisive);
  const named = unique((decisive.length > 0 ? decisive : causes).map(({ feature }) => voice.strengths[feature]));
  const strengths = voice.list(named.slice(0, NAMED.causes));
  // A method with no rounds scores whole sets, and a set that is early on average may hold the very last sentence.
  const [owedTo, standsOutFor] = standing
    ? [voice.owedTo, voice.standsOutFor]
    : [voice.setOwedTo, voice.setStandsOutFor];
  return decisive.length > 0 ? owedTo(strengths) : standsOutFor(strengths);
}

/** The penalty outweighs all that the query gave it. */
function isOffTopic(score: Score | null): boolean {
  const ofQuery = score?.contributions.filter(({ feature }) => QUERY_FEATURES.includes(feature)) ?? [];
  return sum(ofQuery.map(({ contribution }) => contribution)) < 0;
}

function drawbackText({ drawback, isPraise }: Judgement, voice: Voice): string {
  if (!drawback) return "";
  if (isPraise) return voice.tooPositive;
  return `${voice.flaws[drawback.flaw]}${drawback.cue ? ` (“${drawback.cue}”)` : ""}`;
}

function lossText(judgement: Judgement, narrator: Narrator): string[] {
  const { voice } = narrator;
  const { code, overlaps } = judgement;
  const overlapped = overlaps === undefined ? undefined : quoteOf(overlaps, narrator);
  if (code === "IDLE" && overlapped) return [voice.mostlySaid(overlapped)];
  const statements = [verdictText(judgement, narrator)];
  // Under the other codes a flaw is the verdict itself, or did not weigh in it.
  if (!["OUTSCORED", "FILLER", "IDLE"].includes(code)) return statements;
  const drawback = drawbackText(judgement, voice);
  if (drawback) statements.push(voice.markedDown(drawback));
  else if (overlapped) statements.push(voice.overlaps(overlapped));
  return statements;
}

function verdictText(judgement: Judgement, narrator: Narrator): string {
  const { voice } = narrator;
  const rival = judgement.rival === undefined ? "" : quoteOf(judgement.rival, narrator);
  switch (judgement.code) {
    case "REPEATS":
      return judgement.isCopy ? voice.sameWords(rival) : voice.repeats(rival);
    case "EXCLUDED":
      return rival ? voice.copyOfExcluded(rival) : voice.excluded;
    case "TOO_LONG":
      if (judgement.isCrowdedOut) return voice.crowdedOut;
      return judgement.standing ? voice.noLongerFitted : voice.tooLong;
    case "DEBRIS":
    case "NEEDS_CONTEXT":
    case "OTHER_STORY":
    case "ONE_SIDED":
      return voice.unfit(drawbackText(judgement, voice));
    case "FRAGMENT":
      return voice.fragments[judgement.fragment ?? "scrap"];
    case "FILLER":
      return voice.filler;
    case "IDLE":
      return voice.idle;
    case "IRRELEVANT":
      return voice.irrelevant;
    case "PRUNED":
      return judgement.isUnlisted ? voice.unlisted : voice.pruned;
    default:
      return outscoredText(judgement, rival, narrator);
  }
}

function outscoredText(judgement: Judgement, rival: string, narrator: Narrator): string {
  const { voice } = narrator;
  const { standing, margin, valueToBeat, edge, lead, displaced = [] } = judgement;
  if (margin === undefined) return voice.inNoSet;
  if (!standing) return voice.lostSet(voice.list(displaced.map((index) => quoteOf(index, narrator))));
  if (margin === 0) return voice.tied(rival);
  // Only the coverage methods' values are ratios, in which a share means something.
  const isClose = edge !== undefined && margin < CLOSE * valueToBeat;
  const isByFeature = lead && !TRIVIAL_LATER.includes(lead) && (edge === undefined || edge === "fit");
  return voice.lostTo(rival, isClose, isByFeature ? voice.strengths[lead] : edge && voice.edges[edge]);
}
