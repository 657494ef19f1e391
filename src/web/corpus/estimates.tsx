import type { CorpusStateQuery } from "../generated/operations.ts";
import { counted, percent } from "../parts/format.ts";
import { originOf, PARAMETER_NAMES, PARAMETERS } from "../parts/parameters.ts";

export type Corpus = NonNullable<CorpusStateQuery["corpus"]>;

const NOTHING_MEASURED = "Nothing has been measured yet. That takes a cluster of at least four sentences.";

export function Estimates({ corpus: { parameters, pendingClusters } }: { corpus: Corpus }) {
  const { leadRatio, firstThirdShare, poolSimilarity } = parameters.statistics;
  const grounds = {
    beta: `The first third of a cluster is ${leadRatio.toFixed(2)} times as salient as the last, and holds ${percent(firstThirdShare)} of the most salient sentences.`,
    gamma: `The most salient sentences are ${percent(poolSimilarity)} alike. The less alike, the more it counts.`,
    lambda: "It too rises as those sentences are less alike.",
  };
  // With no cluster counted, the statistics are the prior's.
  const isMeasured = parameters.source !== "PRIOR";
  return (
    <section className="card" aria-label="Parameters">
      <h2>{isMeasured ? "Parameters" : "Default parameters"}</h2>
      <dl className="estimates">
        {PARAMETER_NAMES.map((name) => (
          <div key={name}>
            <dt>
              {PARAMETERS[name].label} <span className="muted">{PARAMETERS[name].symbol}</span>
            </dt>
            <dd className="figure">{parameters[name].toFixed(2)}</dd>
            <dd className="muted">{`${PARAMETERS[name].meaning}${isMeasured ? ` ${grounds[name]}` : ""}`}</dd>
          </div>
        ))}
      </dl>
      <p className="muted">{isMeasured ? originOf(parameters) : NOTHING_MEASURED}</p>
      {pendingClusters > 0 && <p className="note">{`${counted(pendingClusters, "cluster")} still to be counted.`}</p>}
    </section>
  );
}
