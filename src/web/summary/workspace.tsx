import { useEffect, useState } from "react";
import { RequestError } from "../api/request.ts";
import { Problem } from "../parts/messages.tsx";
import { useLeaveWarning } from "../sources/add-sources.tsx";
import { type Source, sentencesIn } from "../sources/source.ts";
import { SourceBar } from "../sources/source-bar.tsx";
import type { Sources } from "../sources/use-sources.ts";
import { Welcome } from "../sources/welcome.tsx";
import { OptionsBar } from "./options-bar.tsx";
import { ResultView } from "./result-view.tsx";
import { type Change, initialSettings, type Settings } from "./settings.ts";
import { usePosition } from "./use-position.ts";
import { useSummary } from "./use-summary.ts";

export function SummaryView({ sources, reviewModel }: { sources: Sources; reviewModel?: string | null }) {
  useLeaveWarning([...sources.list, ...sources.closed]);
  if (sources.list.length === 0) return <Welcome sources={sources} />;
  return (
    <>
      <SourceBar sources={sources} />
      <Workspace key={sources.reopenings} sources={sources.list} reviewModel={reviewModel} />
    </>
  );
}

/** By a list's first document, so that a list which is reopened has its length, query and pins again. */
const lastSettings = new WeakMap<Source, Settings>();

function Workspace({ sources, reviewModel }: { sources: Source[]; reviewModel?: string | null }) {
  const [settings, setSettings] = useState(() => lastSettings.get(sources[0]) ?? initialSettings(sources));
  useEffect(() => void lastSettings.set(sources[0], settings), [sources, settings]);
  const change: Change = (changes) => setSettings((present) => ({ ...present, ...changes }));
  const position = usePosition(sources);
  const { value, error, isLoading, reload } = useSummary(sources, settings, position.page);
  const result = value?.sources === sources ? value : undefined;
  const lacksModel = error instanceof RequestError && error.code === "ENCODER_UNAVAILABLE";

  return (
    <>
      <OptionsBar settings={settings} sentences={sentencesIn(sources)} onChange={change} />
      <Problem title={result ? "The summary below is out of date" : "Cannot summarize"} error={error} onRetry={reload}>
        {lacksModel && (
          <button type="button" onClick={() => change({ method: "LEXICAL_COVERAGE", baseline: undefined })}>
            Summarize without a model
          </button>
        )}
        {!result && settings.choices.length > 0 && (
          <button type="button" onClick={() => change({ choices: [] })}>
            Undo pins and exclusions
          </button>
        )}
      </Problem>
      <div className={result?.settings === settings ? "outcome" : "outcome stale"} aria-busy={isLoading}>
        {result && <ResultView {...{ result, settings, position, reviewModel }} onChange={change} />}
        {!result && isLoading && (
          <p className="waiting" role="status">
            <span className="spinner" /> Summarizing…
          </p>
        )}
      </div>
    </>
  );
}
