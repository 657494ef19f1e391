import { useCallback } from "react";
import { present, RequestError, request } from "../api/request.ts";
import { useLoaded } from "../api/use-loaded.ts";
import { ClusterSalience, LatestClusters } from "../generated/operations.ts";
import { counted } from "../parts/format.ts";
import { Problem } from "../parts/messages.tsx";

const LATEST_CLUSTERS = 20;
/** A shorter cluster does not count in the parameters either, and a longer one is encoded only in part. */
const SENTENCES = { least: 4, most: 1000 };
const STRETCHES = 10;

interface Salience {
  clusters: number;
  /** For each tenth of a cluster's length. */
  means: number[];
}

async function loadSalience(name: string, signal: AbortSignal): Promise<Salience> {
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

const [WIDTH, HEIGHT, TOP, FOOT] = [400, 170, 18, 20];
const SIZES = `${SENTENCES.least} to ${SENTENCES.most.toLocaleString("en")} sentences`;

export function SaliencePlot({ name }: { name: string }) {
  const { value, error, isLoading, reload } = useLoaded(useCallback((signal) => loadSalience(name, signal), [name]));
  return (
    <section className="card" aria-label="Salience by position">
      <h2>Salience by position</h2>
      <Problem title="Cannot draw the plot" error={error} onRetry={reload} />
      {isLoading && <p className="waiting">Measuring…</p>}
      {value?.clusters === 0 && <p className="muted">{`None of the latest clusters has ${SIZES}.`}</p>}
      {value && value.clusters > 0 && (
        <>
          <Bars means={value.means} />
          <p className="muted">
            {`How close a sentence is to its cluster's overall meaning (the cosine), for each tenth of the cluster. The mean of ${counted(value.clusters, "cluster")}: those with ${SIZES} among the ${LATEST_CLUSTERS} that changed last. A fall from left to right raises\u00a0β.`}
          </p>
        </>
      )}
    </section>
  );
}

function Bars({ means }: { means: number[] }) {
  const step = WIDTH / means.length;
  const ground = HEIGHT - FOOT;
  const heightOf = (mean: number) => (Math.max(0, mean) / Math.max(...means)) * (ground - TOP);
  const figures = means.map((mean) => mean.toFixed(2));
  return (
    <svg
      className="plot"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`From start to end: ${figures.join(", ")}`}
    >
      {means.map((mean, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the index is the position
        <g key={at} transform={`translate(${(at + 0.5) * step} ${ground - heightOf(mean)})`}>
          <rect x={-0.4 * step} width={0.8 * step} height={heightOf(mean)} rx={3} />
          <text y={-5} textAnchor="middle">
            {figures[at]}
          </text>
        </g>
      ))}
      <text x={0.1 * step} y={HEIGHT - 4}>
        Start
      </text>
      <text x={WIDTH - 0.1 * step} y={HEIGHT - 4} textAnchor="end">
        End
      </text>
    </svg>
  );
}
