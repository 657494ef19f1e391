import { useCallback } from "react";
import { present, request } from "../api/request.ts";
import { useLoaded, useReloading } from "../api/use-loaded.ts";
import { CorpusState } from "../generated/operations.ts";
import { counted } from "../parts/format.ts";
import { Problem } from "../parts/problem.tsx";
import { Documents } from "./documents.tsx";
import { Estimates } from "./estimates.tsx";
import { Jobs } from "./jobs.tsx";
import { SaliencePlot } from "./salience-plot.tsx";

const POLL_MS = { busy: 1000, idle: 5000 };

export function CorpusDetails({ name, onOpen }: { name: string; onOpen(cluster: string): void }) {
  const state = useLoaded(
    useCallback(async (signal) => present((await request(CorpusState, { name }, signal)).corpus), [name]),
  );
  const { value: corpus, error, reload } = state;
  const isBusy = corpus?.jobs.some(({ finishedAt }) => !finishedAt);
  useReloading(state, isBusy ? POLL_MS.busy : POLL_MS.idle);

  return (
    <div className="corpus">
      <header className="across">
        <h2 dir="auto">{name}</h2>
        {corpus && (
          <p className="muted">{`${counted(corpus.clusters.totalCount, "cluster")}, encoded by ${corpus.encoder.name}`}</p>
        )}
        <Problem title="Cannot read this corpus" error={error} onRetry={reload} />
      </header>
      {corpus && (
        <>
          <Jobs jobs={corpus.jobs} />
          <Estimates corpus={corpus} />
          {/* A job changes the revision many times a second, and the plot is costly. */}
          <SaliencePlot key={isBusy ? "busy" : corpus.revision} name={name} />
          <Documents name={name} revision={corpus.revision} onOpen={onOpen} />
        </>
      )}
    </div>
  );
}
