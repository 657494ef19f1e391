import { groupBy } from "../../lib/collections.ts";
import { mean, sum } from "../../lib/math.ts";
import type { Bout, Outcome } from "./judge.ts";

/** What came of asking the model about each cluster, under one protocol. */
export interface LlmRecord {
  picks: Outcome<{ isCut: boolean; unknown: number }>[];
  bouts: (Outcome<Bout> & { pair: [string, string] })[];
}

export interface LlmFindings {
  model: string;
  baseline?: Counts & {
    /** Numbers that it named, of no sentence that it was shown. */
    unknown: number;
  };
  judge: Match[];
}

/** Of clusters. */
interface Counts {
  clusters: number;
  /** Those whose source was too long, and was cut. */
  cut: number;
  failed: number;
  /** How many failed for each cause. */
  failures: Record<string, number>;
}

export interface Match extends Counts {
  system: string;
  against: string;
  /** Of the verdicts on the clusters that did not fail, with a tie as half. Null if all failed. */
  winShare: number | null;
  /** Of the clusters on which the model was asked, those with one verdict in both orders. */
  agreement: number | null;
  /** These five and `failed` add up to `clusters`. The first three are verdicts that held in both orders. */
  won: number;
  lost: number;
  tied: number;
  split: number;
  identical: number;
}

/** The clusters of several records are pooled. */
export function findingsOf(model: string, records: LlmRecord[]): LlmFindings {
  const picks = records.flatMap((record) => record.picks);
  const bouts = records.flatMap((record) => record.bouts);
  const unknown = sum(picks.map(({ value }) => value?.unknown ?? 0));
  return {
    model,
    baseline: picks.length > 0 ? { ...countsOf(picks), unknown } : undefined,
    judge: [...groupBy(bouts, ({ pair }) => pair).values()].map(matchOf),
  };
}

function matchOf(outcomes: LlmRecord["bouts"]): Match {
  const [system, against] = outcomes[0].pair;
  const bouts = outcomes.flatMap(({ value }) => value ?? []);
  const asked = bouts.filter(({ isIdentical }) => !isIdentical);
  const agreed = asked.filter(({ points: [asA, asB] }) => asA === asB);
  const [won, lost, tied] = [1, 0, 0.5].map((result) => agreed.filter(({ points }) => points[0] === result).length);
  return {
    system,
    against,
    winShare: bouts.length > 0 ? mean(bouts.flatMap(({ points }) => points)) : null,
    agreement: asked.length > 0 ? agreed.length / asked.length : null,
    won,
    lost,
    tied,
    split: asked.length - agreed.length,
    identical: bouts.length - asked.length,
    ...countsOf(outcomes),
  };
}

function countsOf(outcomes: Outcome<{ isCut: boolean }>[]): Counts {
  const causes = outcomes.flatMap(({ failure }) => failure ?? []);
  return {
    clusters: outcomes.length,
    cut: outcomes.filter(({ value }) => value?.isCut).length,
    failed: causes.length,
    failures: Object.fromEntries([...groupBy(causes, String)].map(([cause, { length }]) => [cause, length])),
  };
}
