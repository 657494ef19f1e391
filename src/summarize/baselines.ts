import { createHash } from "node:crypto";
import { getOrCreate, groupBy } from "../lib/collections.ts";
import { share, sum } from "../lib/math.ts";
import type { Analysis } from "./analysis/analysis.ts";
import { findConcepts } from "./analysis/concepts.ts";
import {
  addInto,
  atUnitLength,
  dotWithTotal,
  inverseFrequencies,
  type SparseVector,
  tfIdf,
} from "./analysis/tf-idf.ts";
import { selectGreedily } from "./greedy.ts";
import { addTerms, itemize, type Term, without } from "./scores.ts";
import type { MethodRequest, Selection } from "./selection.ts";

/** The first sentences. */
export function lead(analysis: Analysis, request: MethodRequest): Selection {
  const values = analysis.sentences.map(({ position }) => position);
  return takeHighest(analysis, request, [{ feature: "position", weight: 1, values }]);
}

/** Each document's first sentence, then each one's second, and so on. */
export function leadEach(analysis: Analysis, request: MethodRequest): Selection {
  let start = 0;
  const values = analysis.sentences.map(({ documentIndex }, index, sentences) => {
    if (documentIndex !== sentences[start].documentIndex) start = index;
    return 1 / (1 + index - start);
  });
  return takeHighest(analysis, request, [{ feature: "opening", weight: 1, values }]);
}

/** Sentences drawn by lot. The text is part of each draw, or one seed would favour the same places in every cluster. */
export function random(analysis: Analysis, request: MethodRequest): Selection {
  const { seed = 0 } = request;
  const values = analysis.sentences.map(
    ({ text }, index) => createHash("sha256").update(`${seed} ${index} ${text}`).digest().readUInt32BE() / 2 ** 32,
  );
  return takeHighest(analysis, request, [{ feature: "draw", weight: 1, values }]);
}

/** BERTSUM with no training: the sentences nearest the cluster's centre, however much they repeat each other. */
export function bertSum(analysis: Analysis, request: MethodRequest): Selection {
  return takeHighest(analysis, request, [{ feature: "semantic", weight: 1, values: analysis.semantic() }]);
}

/** Directed centrality (Zheng and Lapata, 2019): a sentence gains when later ones echo it, and loses for echoing. */
export function pacSum(analysis: Analysis, request: MethodRequest): Selection {
  const { vectors, dimensions } = plainTfIdf(analysis);
  return takeHighest(analysis, request, [
    { feature: "later", weight: 0.4, values: productsWithThoseBefore(vectors.toReversed(), dimensions).reverse() },
    { feature: "earlier", weight: -0.6, values: productsWithThoseBefore(vectors, dimensions) },
  ]);
}

function productsWithThoseBefore(vectors: SparseVector[], dimensions: number): number[] {
  const total = new Float64Array(dimensions);
  return vectors.map((vector) => {
    const product = dotWithTotal(vector, total);
    addInto(total, vector);
    return product;
  });
}

/** Continuous LexRank (Erkan and Radev, 2004): PageRank over tf-idf cosines, with no threshold. */
export function lexRank(analysis: Analysis, request: MethodRequest): Selection {
  const values = pageRank(analysis.sentences.length, cosineGraph(analysis));
  return takeHighest(analysis, request, [{ feature: "pageRank", weight: 1, values }]);
}

/** The cosines are X·Xᵀ, so a product with them is two passes over the words. */
function cosineGraph(analysis: Analysis): Graph {
  const { vectors, dimensions } = plainTfIdf(analysis);
  const units = vectors.map(atUnitLength);
  return (values) => {
    const total = new Float64Array(dimensions);
    for (const [index, unit] of units.entries()) addInto(total, unit, values[index]);
    // Its own part is taken out word by word, which leaves exactly 0 for a sentence that shares none.
    return units.map(({ words, weights }, index) =>
      words.reduce((product, word, at) => product + weights[at] * (total[word] - values[index] * weights[at]), 0),
    );
  };
}

/** TextRank (Mihalcea and Tarau, 2004): PageRank over the words that two sentences share, for their lengths. */
export function textRank(analysis: Analysis, request: MethodRequest): Selection {
  const values = pageRank(analysis.sentences.length, overlapGraph(analysis));
  return takeHighest(analysis, request, [{ feature: "pageRank", weight: 1, values }]);
}

/** Sentences of one length that hold one word. */
interface Peers {
  logLength: number;
  members: number[];
}

/**
 * Each shared word adds 1 / (ln a + ln b) to the edge between sentences of a and b words. A word's holders of equal
 * length therefore vote as one, and since lengths are few, the work is linear in the text.
 */
function overlapGraph(analysis: Analysis): Graph {
  const peersByWord = sharedWords(analysis);
  return (values) => {
    const received: number[] = new Array(values.length).fill(0);
    for (const groups of peersByWord) {
      const votes = groups.map(({ members }) => members.reduce((total, index) => total + values[index], 0));
      for (const { logLength, members } of groups) {
        let fromAll = 0;
        for (let at = 0; at < groups.length; at++) fromAll += votes[at] / divisor(logLength, groups[at].logLength);
        for (const index of members) received[index] += fromAll - values[index] / divisor(logLength, logLength);
      }
    }
    return received;
  };
}

/** Two sentences of one word each would divide by 0. */
function divisor(logA: number, logB: number): number {
  return logA + logB || 1;
}

function sharedWords({ sentences }: Analysis): Peers[][] {
  const holders = new Map<string, number[]>();
  sentences.forEach(({ words }, index) => {
    for (const word of new Set(words)) getOrCreate(holders, word, () => []).push(index);
  });
  return [...holders.values()]
    .filter((indices) => indices.length > 1)
    .map((indices) => groupBy(indices, (index) => sentences[index].words.length))
    .map((groups) => Array.from(groups, ([length, members]) => ({ logLength: Math.log(length), members })));
}

/** Takes each sentence that still fits, from the highest score down. No pick changes another's score. */
function takeHighest(analysis: Analysis, request: MethodRequest, allTerms: Term[]): Selection {
  const terms = without(allTerms, request.ablatedFeature);
  const scores = addTerms(terms);
  const objective = selectGreedily(analysis, request, {
    candidates: analysis.eligible,
    rate: (index, redundancy, round) => ({ round, redundancy, gain: scores[index], value: scores[index] }),
  });
  return { ...objective, scoreOf: (index) => itemize(terms, index) };
}

/** Vectors over the words as written. The baselines use these, so that tuning the coverage methods never moves them. */
function plainTfIdf({ sentences }: Analysis): { vectors: SparseVector[]; dimensions: number } {
  const concepts = findConcepts(sentences.map(({ words }) => words));
  const idf = inverseFrequencies(concepts);
  return { vectors: concepts.words.map((words) => tfIdf(words, idf)), dimensions: idf.length };
}

/** Multiplies by a symmetric matrix of edge weights, which need never be written out. No node has an edge to itself. */
type Graph = (values: number[]) => number[];

const DAMPING = 0.85;
/** Each step shrinks the error by the damping factor at least, so this takes 120 steps at most. */
const MEAN_CHANGE_AT_REST = 1e-8;

/** PageRank (Brin and Page, 1998), scaled to a mean of 1. A node with no edge shares its rank among all. */
function pageRank(nodes: number, graph: Graph): number[] {
  let ranks: number[] = new Array(nodes).fill(1);
  const degrees = graph(ranks);
  for (let change = Infinity; change > MEAN_CHANGE_AT_REST * nodes; ) {
    const stranded = sum(ranks.filter((_, node) => degrees[node] === 0));
    const received = graph(ranks.map((rank, node) => share(rank, degrees[node])));
    const next = received.map((votes) => 1 - DAMPING + DAMPING * (votes + stranded / nodes));
    change = sum(next.map((rank, node) => Math.abs(rank - ranks[node])));
    ranks = next;
  }
  return ranks;
}
