import type { Flaw } from "../../summarize/flaws.ts";
import type { FeatureName } from "../../summarize/scores.ts";

/** Everything that an explanation says, in one language. Numbers arrive formatted. */
export interface Phrases {
  /** What a contribution above the average says of a sentence. */
  strengths: Record<FeatureName, string>;
  flaws: Record<Flaw, string>;
  /** Both count from 1. The document is absent where there is only one. */
  sentence(sentence: number, document?: number): string;
  pickedInRound(round: number, value: string): string;
  pickedInSet(score: string): string;
  pinned: string;
  adds(phrases: string): string;
  /** Each of the strengths is decisive by itself. */
  owedTo(strengths: string, count: number): string;
  standsOutFor(strengths: string): string;
  /** The same two, where the strengths are those of the pick's whole set. */
  setOwedTo(strengths: string, count: number): string;
  setStandsOutFor(strengths: string): string;
  backedBy(documents: string, count: number): string;
  backedByMany(count: number): string;
  excluded: string;
  copyOfExcluded(original: string): string;
  crowdedOut: string;
  sameWords(rival: string): string;
  overlaps(rival: string, similarity: string): string;
  lostRound(round: number, rival: string, margin: string, value: string, rivalValue: string): string;
  tiedRound(round: number, rival: string): string;
  lostSet(displaced: string, margin: string, score: string, bestScore: string): string;
  inNoSet: string;
  tooLong: string;
  noLongerFitted(round: number): string;
  fragment: string;
  offTopic: string;
  pruned: string;
  unlisted: string;
  markedDown(flaws: string): string;
  filler(value: string, valueToBeat: string): string;
  irrelevant(relevance: string): string;
  overview(method: string, picks: number, sentences: number): string;
  sources(quoted: number, documents: number): string;
  comparison(coverage: string, baseline: string, baselineCoverage: string): string;
  passedOver: string;
  onlyInSummary(phrases: string): string;
  onlyInBaseline(baseline: string, phrases: string): string;
}
