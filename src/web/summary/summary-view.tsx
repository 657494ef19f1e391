import { SourceBar } from "../sources/source-bar.tsx";
import type { Sources } from "../sources/use-sources.ts";
import { Welcome } from "../sources/welcome.tsx";
import { Workspace } from "./workspace.tsx";

export function SummaryView({ sources, reviewModel }: { sources: Sources; reviewModel?: string | null }) {
  if (sources.list.length === 0) return <Welcome sources={sources} />;
  return (
    <>
      <SourceBar sources={sources} />
      <Workspace sources={sources.list} reviewModel={reviewModel} />
    </>
  );
}
