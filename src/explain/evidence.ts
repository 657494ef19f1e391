import { budgetFor } from "../summarize/budget.ts";
import type { Cluster } from "../summarize/cluster.ts";
import { countHolders } from "../summarize/concepts.ts";
import { coveredShare, weighConcepts } from "../summarize/coverage/concept-weights.ts";
import { share } from "../summarize/math.ts";
import { METHODS } from "../summarize/methods/index.ts";
import type { SelectionRequest } from "../summarize/select.ts";
import type { Selection } from "../summarize/selection.ts";
import { type Backing, backingIn } from "./backing.ts";
import { type Cause, causesIn } from "./causes.ts";
import { type KeyPhrase, keyPhrases } from "./key-phrases.ts";

/** What speaks for a pick. */
export interface Evidence {
  /** What it has and no other pick does. */
  keyPhrases: KeyPhrase[];
  causes: Cause[];
  /** Absent where there are too many picks and sentences to compare. */
  backing?: Backing[];
}

export const NO_EVIDENCE: Evidence = { keyPhrases: [], causes: [], backing: [] };

/** One of two summaries of a cluster, beside the other. */
export interface Side {
  /** Its share of the concept weight. */
  coverage: number;
  /** What it has and the other does not. */
  keyPhrases: KeyPhrase[];
}

const PHRASES = { ofPick: 3, ofSide: 5 };
/** About a second's worth. */
const MOST_COMPARISONS = 2_000_000;

/** By the index of each pick. */
export function evidenceFor(cluster: Cluster, request: SelectionRequest, selection: Selection): Map<number, Evidence> {
  const { picks } = selection;
  const { shares } = weigh(cluster, request);
  const holders = holdersAmong(cluster, picks);
  const causesOf = causesIn(cluster, request, selection);
  const backingOf = backingIn(cluster, request.parameters, METHODS[request.method].usesVectors);
  const canCompare = cluster.titles().length === 1 || picks.length * cluster.sentences.length <= MOST_COMPARISONS;
  const pinned = new Set(request.pinned);
  return new Map(
    picks.map((pick) => [
      pick,
      {
        keyPhrases: keyPhrases(cluster, shares, [pick], (concept) => holders[concept] === 1, PHRASES.ofPick),
        causes: pinned.has(pick) ? [] : causesOf(pick),
        backing: canCompare ? backingOf(pick) : undefined,
      },
    ]),
  );
}

/** Both are measured by the weights of the request's own summary. */
export function compare(cluster: Cluster, request: SelectionRequest, picks: number[], others: number[]): [Side, Side] {
  const { weighing, shares } = weigh(cluster, request);
  const side = (own: number[], other: number[]): Side => {
    const holders = holdersAmong(cluster, other);
    return {
      coverage: coveredShare(cluster, weighing, own),
      keyPhrases: keyPhrases(cluster, shares, own, (concept) => holders[concept] === 0, PHRASES.ofSide),
    };
  };
  return [side(picks, others), side(others, picks)];
}

function weigh(cluster: Cluster, { method, budget, parameters }: SelectionRequest) {
  const request = { budget: budgetFor(cluster, budget), parameters };
  const weighing = weighConcepts(cluster, request, METHODS[method].usesVectors);
  const total = weighing.weights.reduce((a, b) => a + b, 0);
  return { weighing, shares: weighing.weights.map((weight) => share(weight, total)) };
}

function holdersAmong(cluster: Cluster, picks: number[]): Int32Array {
  const chosen = new Set(picks);
  return countHolders(cluster.concepts(), (index) => (chosen.has(index) ? index : -1));
}
