import TinyQueue from "tinyqueue";
import { range } from "../../lib/collections.ts";
import { dot, share, sum } from "../../lib/math.ts";
import type { Analysis } from "../analysis/analysis.ts";
import { type HybridFeatures, hybridFeatures } from "./score.ts";

/** A set of pool members, as the running sums that score it. It shares its earlier members with the set that it extends. */
export interface Subset {
  parent?: Subset;
  /** Its newest member's place in the pool. */
  last: number;
  size: number;
  semantic: number;
  position: number;
  centrality: number;
  /** The squared length of the sum of its vectors. */
  square: number;
}

const EMPTY: Subset = { last: -1, size: 0, semantic: 0, position: 0, centrality: 0, square: 0 };

type SubsetSpace = ReturnType<typeof subsetsOf>;

/** Builds subsets of a pool from its Gram matrix, so that no subset needs a vector. All hold its first `fixed` members. */
export function subsetsOf(analysis: Analysis, pool: number[], fixed: number) {
  const { semantic, position, centrality } = hybridFeatures(analysis, pool);
  const vectors = pool.map((index) => analysis.vectors()[index]);
  const gram = vectors.map((a) => Float64Array.from(vectors, (b) => dot(a, b)));
  /** `overlap` is the sum of the new member's cosines with the parent's members. */
  const extend = (parent: Subset, member: number, overlap: number): Subset => ({
    parent,
    last: member,
    size: parent.size + 1,
    semantic: parent.semantic + semantic[member],
    position: parent.position + position[member],
    centrality: parent.centrality + centrality[member],
    square: parent.square + 2 * overlap + gram[member][member],
  });
  const root = range(fixed).reduce(
    (parent, member) => extend(parent, member, overlapWithFirst(gram[member], member)),
    EMPTY,
  );
  return { gram, duplicateGroups: pool.map((index) => analysis.sentences[index].duplicateGroup), extend, root };
}

function overlapWithFirst(cosines: Float64Array, members: number): number {
  return cosines.subarray(0, members).reduce((total, cosine) => total + cosine, 0);
}

export function featuresOfSubsets(subsets: Subset[]): HybridFeatures {
  return {
    semantic: subsets.map(({ semantic, square }) => share(semantic, Math.sqrt(square))),
    position: subsets.map(({ position, size }) => position / size),
    centrality: subsets.map(({ centrality, size }) => centrality / size),
  };
}

/** In ascending order. */
export function membersOf(subset: Subset): number[] {
  const members: number[] = [];
  for (let link = subset; link.parent; link = link.parent) members.push(link.last);
  return members.sort((a, b) => a - b);
}

export const BEAM_WIDTH = 64;
const MAX_SUBSETS = 100_000;
/** Where a subset is nearly the whole pool, there are few of them but very many partial ones on the way. */
const MAX_STEPS = 20_000_000;

export function canListAll(poolSize: number, size: number): boolean {
  return choose(poolSize, size) <= MAX_SUBSETS && choose(poolSize + 1, size) * size <= MAX_STEPS;
}

/** Every subset of a size that holds the root, and repeats no member's words, in lexical order. */
export function listAll({ gram, duplicateGroups, extend, root }: SubsetSpace, size: number): Subset[] {
  const subsets: Subset[] = [];
  const members = membersOf(root);
  const visit = (subset: Subset) => {
    if (subset.size === size) subsets.push(subset);
    for (let next = subset.last + 1; subset.size < size && next <= gram.length - size + subset.size; next++) {
      if (members.some((member) => duplicateGroups[member] === duplicateGroups[next])) continue;
      const overlap = members.reduce((total, member) => total + gram[member][next], 0);
      members.push(next);
      visit(extend(subset, next, overlap));
      members.pop();
    }
  };
  visit(root);
  return subsets;
}

interface Branch {
  subset: Subset;
  room: number;
  /** The members that it could still take, cheapest first. */
  open: number[];
  /** Each pool member's cosines with the subset's members, summed. */
  overlaps: Float64Array;
}

/** The full subsets that a beam search meets, in lexical order. A subset is full when nothing more fits. */
export function searchBeam(
  space: SubsetSpace,
  costs: number[],
  room: number,
  score: (subsets: Subset[]) => number[],
): Subset[] {
  const { gram, duplicateGroups, extend, root } = space;
  const left = room - sum(costs.slice(0, root.size));
  const open = range(costs.length)
    .filter((member) => member >= root.size && costs[member] <= left)
    .sort((a, b) => costs[a] - costs[b]);
  if (open.length === 0) return [root];
  const overlaps = Float64Array.from(gram, (row) => overlapWithFirst(row, root.size));
  const full = new Map<string, Subset>();
  let beam: Branch[] = [{ subset: root, room: left, open, overlaps }];
  while (beam.length > 0) {
    const growing: Subset[] = [];
    const parents: Branch[] = [];
    for (const branch of beam) {
      for (const member of branch.open) {
        const subset = extend(branch.subset, member, branch.overlaps[member]);
        const cheapest = branch.open.find((other) => duplicateGroups[other] !== duplicateGroups[member]);
        if (cheapest === undefined || costs[member] + costs[cheapest] > branch.room) full.set(keyOf(subset), subset);
        else {
          growing.push(subset);
          parents.push(branch);
        }
      }
    }
    beam = bestDistinct(growing, score(growing)).map((at) => {
      const [subset, parent] = [growing[at], parents[at]];
      const room = parent.room - costs[subset.last];
      return {
        subset,
        room,
        open: parent.open.filter(
          (other) => duplicateGroups[other] !== duplicateGroups[subset.last] && costs[other] <= room,
        ),
        overlaps: parent.overlaps.map((overlap, other) => overlap + gram[subset.last][other]),
      };
    });
  }
  return [...full].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, subset]) => subset);
}

function bestDistinct(subsets: Subset[], scores: number[]): number[] {
  const queue = new TinyQueue(range(subsets.length), (a, b) => scores[b] - scores[a] || a - b);
  const best = new Map<string, number>();
  for (let at = queue.pop(); at !== undefined && best.size < BEAM_WIDTH; at = queue.pop())
    best.set(keyOf(subsets[at]), at);
  return [...best.values()];
}

/** Sorts as the members do. */
function keyOf(subset: Subset): string {
  return String.fromCharCode(...membersOf(subset));
}

function choose(n: number, k: number): number {
  return Math.round(range(Math.min(k, n - k)).reduce((ways, taken) => (ways * (n - taken)) / (taken + 1), 1));
}
