import { groupBy } from "../lib/collections.ts";
import { sum } from "../lib/math.ts";
import type { CoverageFeature } from "./coverage/features.ts";

export type FeatureName = CoverageFeature | "position" | "centrality" | "later" | "earlier" | "pageRank" | "draw";

/** One feature's part in a weighted sum, with a value for each thing that is scored. */
export interface Term {
  feature: FeatureName;
  weight: number;
  values: readonly number[];
}

export interface Contribution {
  feature: FeatureName;
  value: number;
  weight: number;
  contribution: number;
}

export interface Score {
  score: number;
  contributions: Contribution[];
}

/** The scores that choose and the scores that explain come from the same terms, so they cannot disagree. */
export function addTerms(terms: Term[]): number[] {
  return terms[0].values.map((_, at) => terms.reduce((total, { weight, values }) => total + weight * values[at], 0));
}

/** One term for each feature, with all its weight. */
export function mergeTerms(terms: Term[]): Term[] {
  const byFeature = groupBy(terms, ({ feature }) => feature).values();
  return Array.from(byFeature, (same) => ({ ...same[0], weight: sum(same.map(({ weight }) => weight)) }));
}

/** The terms as if one feature counted for nothing. */
export function without(terms: Term[], ablatedFeature?: FeatureName): Term[] {
  return terms.map((term) => (term.feature === ablatedFeature ? { ...term, weight: 0 } : term));
}

export function itemize(terms: Term[], at: number): Score {
  // Adding 0 turns −0 into 0.
  const contributions = terms.map(({ feature, weight, values }) => ({
    feature,
    value: values[at] + 0,
    weight: weight + 0,
    contribution: weight * values[at] + 0,
  }));
  return { score: contributions.reduce((total, { contribution }) => total + contribution, 0), contributions };
}
