import { useState } from "react";
import { access } from "../api/access.ts";
import { request } from "../api/request.ts";
import { type Load, useLoaded, useReloading } from "../api/use-loaded.ts";
import { CorporaView } from "../corpus/corpora-view.tsx";
import { ReviewModel } from "../generated/operations.ts";
import { LazyGraphiql } from "../graphiql/lazy-graphiql.tsx";
import { DropZone } from "../sources/drop-zone.tsx";
import { useSources } from "../sources/use-sources.ts";
import { SummaryView } from "../summary/summary-view.tsx";
import { Header } from "./header.tsx";
import { KeyForm } from "./key-form.tsx";
import { ModelStatus } from "./model-status.tsx";
import { linkTo, route } from "./route.ts";

const RETRY_MS = 5000;

/** As the first request, it also finds out whether the server wants a key. */
const loadReviewModel: Load<string | null> = async (signal) => (await request(ReviewModel, {}, signal)).reviewModel;

export function App() {
  const { view, corpus } = route.useValue();
  const { isRefused } = access.useValue();
  const reviewModel = useLoaded(loadReviewModel);
  useReloading(reviewModel, reviewModel.error && RETRY_MS);
  const sources = useSources();
  const [wasGraphiqlOpened, setGraphiqlOpened] = useState(false);
  if (view === "graphiql" && !wasGraphiqlOpened) setGraphiqlOpened(true);
  const shown = isRefused ? undefined : view;

  const thenShow = (work: () => void) => {
    work();
    location.hash = linkTo("summarize");
  };

  // A hidden view keeps the user's work.
  return (
    <>
      <Header view={view} />
      <main>
        <div className="page" hidden={shown === "graphiql"}>
          <ModelStatus />
          {isRefused && <KeyForm />}
          <div hidden={shown !== "summarize"}>
            <SummaryView sources={sources} reviewModel={reviewModel.value} />
          </div>
          {shown === "corpora" && (
            <CorporaView name={corpus} onOpen={(name, key) => thenShow(() => sources.openCluster(name, key))} />
          )}
          <DropZone onDrop={(files) => thenShow(() => sources.addFiles(files))} />
        </div>
        <div className="explorer" hidden={shown !== "graphiql"}>
          {wasGraphiqlOpened && <LazyGraphiql />}
        </div>
      </main>
    </>
  );
}
