import { Problem } from "../parts/problem.tsx";
import { UndoClose } from "./undo-close.tsx";
import type { Sources } from "./use-sources.ts";

export function ReadingStatus({ sources }: { sources: Sources }) {
  const { waiting, failures, retry, dismissFailures } = sources;
  return (
    <>
      <div role="status">
        {waiting.length > 0 && (
          <p className="banner">
            <span className="spinner" />
            <span>
              Reading <bdi>{waiting[0].name}</bdi>
              {waiting.length > 1 && ` and ${waiting.length - 1} more`}…
            </span>
          </p>
        )}
        <UndoClose sources={sources} />
      </div>
      {failures.map(({ name, error }, at) => (
        <Problem
          // biome-ignore lint/suspicious/noArrayIndexKey: two files can share a name, and the list only grows
          key={at}
          title={
            <>
              Cannot read <bdi>{name}</bdi>
            </>
          }
          error={error}
          onRetry={retry}
        >
          {at === 0 && (
            <button type="button" onClick={dismissFailures}>
              Dismiss
            </button>
          )}
        </Problem>
      ))}
    </>
  );
}
