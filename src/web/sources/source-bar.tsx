import { useState } from "react";
import { LinkedName } from "../parts/linked-name.tsx";
import { AddSources, draft } from "./add-sources.tsx";
import { ReadingStatus } from "./reading-status.tsx";
import type { Sources } from "./use-sources.ts";

const FEW = 6;

export function SourceBar({ sources }: { sources: Sources }) {
  const { list } = sources;
  // The form closes by itself once the list has changed, unless it still holds text.
  const [toggled, setToggled] = useState<{ list: Sources["list"]; isOpen: boolean }>();
  const hasDraft = draft.useValue() !== "";
  const [showsAll, setShowsAll] = useState(false);
  const isAdding = toggled?.list === list ? toggled.isOpen : hasDraft;
  return (
    <>
      <div className="row source-bar">
        <ul className="row" aria-label="Documents">
          {(showsAll ? list : list.slice(0, FEW)).map((source, at) => (
            <li key={source.name} className="chip">
              <span className="number">{at + 1}</span>
              <LinkedName name={source.name} url={source.url} />
              <button type="button" aria-label={`Remove ${source.name}`} onClick={() => sources.remove(source)}>
                ×
              </button>
            </li>
          ))}
        </ul>
        {list.length > FEW && (
          <button type="button" className="quiet" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `${list.length - FEW} more`}
          </button>
        )}
        <button
          type="button"
          className="quiet"
          aria-expanded={isAdding}
          onClick={() => setToggled({ list, isOpen: !isAdding })}
        >
          Add documents
        </button>
        <button type="button" className="quiet last" onClick={sources.clear}>
          Start over
        </button>
      </div>
      {isAdding && (
        // Emptying the box by hand must not close it.
        <div onInput={() => setToggled({ list, isOpen: true })}>
          <AddSources sources={sources} action="Add text" />
        </div>
      )}
      <ReadingStatus sources={sources} />
    </>
  );
}
