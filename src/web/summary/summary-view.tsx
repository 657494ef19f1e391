import { SourceBar } from "../sources/source-bar.tsx";
import { useLeaveWarning } from "../sources/use-leave-warning.ts";
import type { Sources } from "../sources/use-sources.ts";
import { Welcome } from "../sources/welcome.tsx";
import { Workspace } from "./workspace.tsx";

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
