import { addVectors, dot, rankBy, share, type Vector } from "../../lib/math.ts";
import type { Experiment } from "./experiment.ts";

/** The Jaccard overlap of a method's k picks with the k sentences whose removal moves the cluster's mean vector most. */
export const leaveOneOut: Experiment = {
  usesVectors: true,
  prefers: "sentences",
  observe({ analysis, picksOf }, { methods }) {
    const ranked = rankBy(analysis.eligible, shiftsOf(analysis.vectors()));
    return methods.map((method) => {
      const { picks } = picksOf(method);
      const shared = ranked.slice(0, picks.length).filter((index) => picks.includes(index)).length;
      return { method, jaccard: share(shared, 2 * picks.length - shared) };
    });
  },
};

/** Without e, the mean d moves by (d − e) / (n − 1). */
export function shiftsOf(vectors: Vector[]): number[] {
  const centre = addVectors(vectors).map((total) => total / vectors.length);
  return vectors.map((vector) => {
    const away = centre.map((value, at) => value - vector[at]);
    return Math.sqrt(dot(away, away)) / (vectors.length - 1);
  });
}
