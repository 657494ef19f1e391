import { type KeyboardEvent, type MouseEvent, type RefObject, useEffect } from "react";
import { Pager } from "../parts/pager.tsx";
import { sentencesIn } from "../sources/source.ts";
import type { Choice } from "./settings.ts";
import { idOfSentence, SourceText } from "./source-text.tsx";
import type { Position } from "./use-position.ts";
import { candidatesOn, type Result, SENTENCES_A_PAGE } from "./use-summary.ts";

interface Props {
  result: Result;
  position: Position;
  list: RefObject<HTMLDivElement | null>;
  onChoose(kind: Choice["kind"]): void;
}

/** The sentences are one list box, and so one tab stop. */
export function SourcePane({ result, position, list, onChoose }: Props) {
  const { page, selected, select } = position;
  const total = sentencesIn(result.sources);
  const isLoaded = candidatesOn(result, page).length > 0;
  const activeId = selected !== undefined && isLoaded ? idOfSentence(selected) : undefined;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new page starts at its top
  useEffect(() => void list.current?.scrollTo(0, 0), [page]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: selecting a sentence again shows it again
  useEffect(() => {
    // The window stays where it is while the user works in the summary.
    const scrolling = {
      block: "nearest",
      container: document.activeElement === list.current ? "all" : "nearest",
    } as const;
    if (activeId) document.getElementById(activeId)?.scrollIntoView(scrolling);
  }, [activeId, list, position.moves]);

  function obey(event: KeyboardEvent) {
    const step = (by: number) => () => select(selected === undefined ? page * SENTENCES_A_PAGE : selected + by);
    const choose = (kind: Choice["kind"]) => () => selected !== undefined && onChoose(kind);
    const actions: Record<string, (() => void) | undefined> = {
      arrowdown: step(1),
      arrowright: step(1),
      arrowup: step(-1),
      arrowleft: step(-1),
      home: () => select(0),
      end: () => select(total - 1),
      p: choose("pin"),
      x: choose("exclude"),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  function selectClicked({ target }: MouseEvent) {
    const place = (target as HTMLElement).dataset.place;
    if (place) select(Number(place));
  }

  return (
    <section className="card source-pane" aria-label="Sources">
      <header>
        <h2>Sources</h2>
        <Legend isComparing={!!result.summary.rationale} isPaged={total > SENTENCES_A_PAGE} />
      </header>
      <Pager noun="sentences" page={page} size={SENTENCES_A_PAGE} total={total} onTurn={position.turnTo} canJump />
      <div
        ref={list}
        className="source-text"
        role="listbox"
        tabIndex={0}
        aria-label="Sentences"
        aria-describedby="source-keys"
        aria-activedescendant={activeId}
        onKeyDown={obey}
        onClick={selectClicked}
      >
        {isLoaded ? (
          <SourceText result={result} page={page} selected={selected} />
        ) : (
          <p className="waiting">Loading…</p>
        )}
      </div>
      <p id="source-keys" className="muted keys">
        Select any sentence to see why.{" "}
        <span>
          <kbd>↑</kbd> <kbd>↓</kbd> move, <kbd>P</kbd> pins, <kbd>X</kbd> excludes.
        </span>
      </p>
    </section>
  );
}

function Legend({ isComparing, isPaged }: { isComparing: boolean; isPaged: boolean }) {
  return (
    <p className="row legend">
      <span className="sentence picked">{isComparing ? "In A" : "Picked"}</span>
      {isComparing && <span className="sentence in-baseline">In B</span>}
      <span>
        Low <span className="ramp" /> high score{isPaged && " on this page"}
      </span>
    </p>
  );
}
