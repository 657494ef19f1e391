import type { Sources } from "./use-sources.ts";

/** The way back to documents that are stored nowhere, after they were removed or replaced. */
export function UndoClose({ sources: { closed, reopen, dismissClosed } }: { sources: Sources }) {
  if (closed.length === 0) return null;
  return (
    <p className="banner">
      <span className="grow">
        Closed <bdi>{closed[0].name}</bdi>
        {closed.length > 1 && ` and ${closed.length - 1} more`}.
      </span>
      <button type="button" onClick={reopen}>
        Reopen
      </button>
      <button type="button" className="quiet" onClick={dismissClosed}>
        Discard
      </button>
    </p>
  );
}
