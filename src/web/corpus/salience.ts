import { present, RequestError, request } from "../api/request.ts";
import { ClusterSalience, LatestClusters } from "../generated/operations.ts";

export const LATEST_CLUSTERS = 20;
/** A shorter cluster does not count in the parameters either, and a longer one is encoded only in part. */
export const SENTENCES = { least: 4, most: 1000 };
const STRETCHES = 10;

export interface Salience {
  clusters: number;
  /** For each tenth of a cluster's length. */
  means: number[];
}

export async function loadSalience(name: string, signal: AbortSignal): Promise<Salience> {
  const { nodes } = present((await request(LatestClusters, { name, first: LATEST_CLUSTERS }, signal)).corpus).clusters;
  const curves: number[][] = [];
  // One at a time, so that the page's other requests do not wait behind these.
  for (const { key } of nodes) {
    const values = await semanticsOf(name, key, signal);
    if (values.length >= SENTENCES.least) curves.push(byStretch(values));
  }
  const means = curves[0]?.map((_, at) => curves.reduce((total, curve) => total + curve[at], 0) / curves.length);
  return { clusters: curves.length, means: means ?? [] };
}

/** Empty for a cluster that is too long, or has just been deleted. */
async function semanticsOf(name: string, key: string, signal: AbortSignal): Promise<number[]> {
  try {
    const { corpus } = await request(ClusterSalience, { name, key, first: SENTENCES.most }, signal);
    const { nodes, totalCount } = present(corpus?.cluster?.summary).candidates;
    return totalCount > SENTENCES.most ? [] : nodes.flatMap(({ features }) => features.semantic ?? []);
  } catch (error) {
    if (error instanceof RequestError && (error.code === "LIMIT_EXCEEDED" || error.code === "NOT_FOUND")) return [];
    throw error;
  }
}

/** A sentence that lies across two stretches counts in each by its share. */
function byStretch(values: number[]): number[] {
  const width = values.length / STRETCHES;
  return Array.from({ length: STRETCHES }, (_, stretch) => {
    const shareOf = (at: number) =>
      Math.max(0, Math.min(at + 1, (stretch + 1) * width) - Math.max(at, stretch * width));
    return values.reduce((total, value, at) => total + value * shareOf(at), 0) / width;
  });
}
