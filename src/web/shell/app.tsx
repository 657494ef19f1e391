import { useState } from "react";
import { access, forgetKey } from "../api/access.ts";
import { request, requestsInFlight } from "../api/request.ts";
import { type Load, useLoaded, useReloading } from "../api/use-loaded.ts";
import { CorporaView } from "../corpus/corpora-view.tsx";
import { ReviewModel } from "../generated/operations.ts";
import icon from "../icon.svg";
import { Problem } from "../parts/messages.tsx";
import { DropZone } from "../sources/add-sources.tsx";
import { useSources } from "../sources/use-sources.ts";
import { SummaryView } from "../summary/workspace.tsx";
import { KeyForm } from "./key-form.tsx";
import { linkTo, route, type View } from "./route.ts";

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

const VIEWS: [View, string][] = [
  ["summarize", "Summarize"],
  ["corpora", "Corpora"],
  ["graphiql", "GraphiQL"],
];

function Header({ view }: { view: View }) {
  const { key, isRefused } = access.useValue();
  return (
    <header className="masthead">
      <h1>
        <img src={icon} alt="" width="26" height="26" />
        <span>gistql</span>
      </h1>
      <nav aria-label="Views">
        {VIEWS.map(([name, label]) => (
          <a key={name} href={linkTo(name)} aria-current={name === view ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      {key && !isRefused && (
        <button type="button" className="quiet" onClick={forgetKey}>
          Forget key
        </button>
      )}
    </header>
  );
}

interface Readiness {
  encoder?: "ok" | "loading" | "down";
  downloads?: { model: string; bytes: number; totalBytes: number }[];
}

const POLL_MS = 700;
/** Asking makes the server try again. */
const POLL_WHILE_DOWN_MS = 10_000;

const loadReadiness: Load<Readiness> = async (signal) => (await fetch("ready", { signal })).json();
const megabytes = (bytes: number) => Math.round(bytes / 1e6);

/** Shows a model's download. The server starts one itself, and a request in another language can start another. */
function ModelStatus() {
  const readiness = useLoaded(loadReadiness);
  const { encoder, downloads = [] } = (!readiness.error && readiness.value) || {};
  const isBusy = requestsInFlight.useValue() > 0 || encoder === "loading" || downloads.length > 0;
  useReloading(readiness, isBusy ? POLL_MS : encoder === "down" ? POLL_WHILE_DOWN_MS : undefined);

  return (
    <div role="status">
      {downloads.map(({ model, bytes, totalBytes }) => (
        <div key={model} className="banner">
          <p>
            <strong>Downloading the model {model.split("/").at(-1)}.</strong> This happens only once.
          </p>
          <progress aria-label="Model download" value={bytes} max={totalBytes} />
          <span aria-hidden>{`${megabytes(bytes)} of ${megabytes(totalBytes)} MB`}</span>
        </div>
      ))}
      {downloads.length === 0 && encoder === "loading" && <p className="banner">Getting the model ready…</p>}
      {downloads.length === 0 && encoder === "down" && (
        <p className="banner">The model is not available. The methods that need none still work.</p>
      )}
    </div>
  );
}

/** GraphiQL is many times the size of the rest of the page. */
const loadExplorer = () => import("../graphiql/explorer.tsx");

function LazyGraphiql() {
  const { value, error } = useLoaded(loadExplorer);
  if (value) return <value.Explorer />;
  return (
    <div className="page">
      {/* A browser remembers that a module failed, until the page is loaded again. */}
      <Problem title="Cannot load GraphiQL" error={error} onRetry={() => location.reload()} />
      {!error && (
        <p className="waiting" role="status">
          <span className="spinner" /> Loading GraphiQL…
        </p>
      )}
    </div>
  );
}
