import { range } from "../collections.ts";
import type { Cluster } from "./cluster.ts";
import { type HybridFeatures, hybridFeatures } from "./hybrid.ts";
import { dot, share } from "./math.ts";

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

export type SubsetSpace = ReturnType<typeof subsetsOf>;

/** Builds subsets of a pool from its Gram matrix, so that no subset needs a vector. All hold its first `fixed` members. */
export function subsetsOf(cluster: Cluster, pool: number[], fixed: number) {
  const { semantic, position, centrality } = hybridFeatures(cluster, pool);
  const vectors = pool.map((index) => cluster.vectors()[index]);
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
  return { gram, wordings: pool.map((index) => cluster.sentences[index].wording), extend, root };
}

export function overlapWithFirst(cosines: Float64Array, members: number): number {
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
