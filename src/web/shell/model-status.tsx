import { requestsInFlight } from "../api/request.ts";
import { type Load, useLoaded, useReloading } from "../api/use-loaded.ts";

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
export function ModelStatus() {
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
