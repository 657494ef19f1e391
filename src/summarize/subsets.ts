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

export const EMPTY: Subset = { last: -1, size: 0, semantic: 0, position: 0, centrality: 0, square: 0 };

export type SubsetSpace = ReturnType<typeof subsetsOf>;

/** Builds subsets of a pool from its Gram matrix, so that no subset needs a vector. */
export function subsetsOf(cluster: Cluster, pool: number[]) {
  const { semantic, position, centrality } = hybridFeatures(cluster, pool);
  const vectors = pool.map((index) => cluster.vectors()[index]);
  const gram = vectors.map((a) => Float64Array.from(vectors, (b) => dot(a, b)));
  return {
    gram,
    wordings: pool.map((index) => cluster.sentences[index].wording),
    /** `overlap` is the sum of the new member's cosines with the parent's members. */
    extend: (parent: Subset, member: number, overlap: number): Subset => ({
      parent,
      last: member,
      size: parent.size + 1,
      semantic: parent.semantic + semantic[member],
      position: parent.position + position[member],
      centrality: parent.centrality + centrality[member],
      square: parent.square + 2 * overlap + gram[member][member],
    }),
  };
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
