import { useCallback } from "react";
import { useLoaded } from "../api/use-loaded.ts";
import { counted } from "../parts/format.ts";
import { Problem } from "../parts/problem.tsx";
import { LATEST_CLUSTERS, loadSalience, SENTENCES } from "./salience.ts";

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
