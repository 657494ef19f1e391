import { useCallback } from "react";
import { present, RequestError, request } from "../api/request.ts";
import { type Loaded, useLoaded } from "../api/use-loaded.ts";
import { CursorAfter, Summarize, type SummarizeInput, type SummarizeQuery } from "../generated/operations.ts";
import { inputOf, type Located, type Source, sentencesIn } from "../sources/source.ts";
import { optionsOf, type Settings } from "./settings.ts";

export const SENTENCES_A_PAGE = 200;

/** A reply with what it was asked for, so that all that is shown belongs together while the next one loads. */
export interface Result {
  summary: NonNullable<SummarizeQuery["summarize"]>;
  sources: Source[];
  settings: Settings;
  input: SummarizeInput;
  /** The place of its first candidate. */
  offset: number;
}

export function useSummary(sources: Source[], settings: Settings, page: number): Loaded<Result> {
  const offset = page * SENTENCES_A_PAGE;
  const load = useCallback(
    async (signal: AbortSignal) => {
      const { language, baseline } = settings;
      const input = { ...inputOf(sources), options: optionsOf(settings, sources) };
      const after = await cursorAt(sources, offset, signal);
      const variables = { input, language, first: SENTENCES_A_PAGE, after, compares: !!baseline, baseline };
      const summary = present((await request(Summarize, variables, signal)).summarize);
      checkUnchanged(sources, summary);
      return { summary, sources, settings, input, offset };
    },
    [sources, settings, offset],
  );
  return useLoaded(load, pauseFor(sources));
}

/** The candidates of a page. Empty if this result does not hold them. */
export function candidatesOn({ summary, offset }: Result, page: number) {
  return page * SENTENCES_A_PAGE === offset ? summary.candidates.nodes : [];
}

/** A stored document can be replaced while it is open here. Pins and pages would then mean other sentences. */
function checkUnchanged(sources: Source[], { sentences, candidates }: Result["summary"]): void {
  const isInPlace = ({ documentIndex, sentence: { start, end, text } }: Located) =>
    sources[documentIndex].text.slice(start, end) === text;
  if (candidates.totalCount === sentencesIn(sources) && [...sentences, ...candidates.nodes].every(isInPlace)) return;
  throw new RequestError("a stored document has changed. Open it again from its corpus.", "NOT_FOUND");
}

/** A short text follows a slider as it moves. A book waits until it rests. */
function pauseFor(sources: Source[]): number {
  return Math.min(150, sources.reduce((total, { text }) => total + text.length, 0) / 500);
}

const cursors = new WeakMap<Source[], Map<number, string | null>>();

/** Candidates are in source order whatever the method, so the cheapest one can find a page's cursor. */
async function cursorAt(sources: Source[], offset: number, signal: AbortSignal) {
  const known = cursors.get(sources) ?? new Map<number, string | null>([[0, null]]);
  cursors.set(sources, known);
  if (!known.has(offset)) {
    const input: SummarizeInput = { ...inputOf(sources), options: { method: "LEAD" } };
    const { summarize } = await request(CursorAfter, { input, sentences: offset }, signal);
    known.set(offset, present(summarize).candidates.pageInfo.endCursor);
  }
  return known.get(offset);
}
