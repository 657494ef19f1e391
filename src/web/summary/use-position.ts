import { useState } from "react";
import { type Source, sentencesIn } from "../sources/source.ts";
import { SENTENCES_A_PAGE } from "./use-summary.ts";

export type Position = ReturnType<typeof usePosition>;

/** The page of sentences in view, and the place of the selected one. Both start again when the sources change. */
export function usePosition(sources: Source[]) {
  const [state, setState] = useState<{ sources: Source[]; page: number; selected?: number }>({ sources, page: 0 });
  const { page, selected } = state.sources === sources ? state : { page: 0, selected: undefined };
  return {
    page,
    selected,
    /** Changes even when the same sentence is selected again. */
    moves: state,
    turnTo: (page: number) => setState({ sources, page }),
    deselect: () => setState({ sources, page }),
    select(place: number) {
      const selected = Math.max(0, Math.min(sentencesIn(sources) - 1, place));
      setState({ sources, page: Math.floor(selected / SENTENCES_A_PAGE), selected });
    },
  };
}
