import { useCallback, useEffect, useEffectEvent, useState } from "react";
import type { PageEndFragment } from "../generated/operations.ts";
import { access } from "./access.ts";
import { createStore } from "./store.ts";

export type Load<Value> = (signal: AbortSignal) => Promise<Value>;

export interface Loaded<Value> {
  /** The latest that arrived. It stays while the next one loads, or if that fails. */
  value?: Value;
  error?: Error;
  isLoading: boolean;
  reload(): void;
}

/** Runs `load` whenever it or the key changes. An earlier run is cancelled, and its outcome is never seen. */
export function useLoaded<Value>(load: Load<Value>, delayMs = 0): Loaded<Value> {
  const { key, isRefused } = access.useValue();
  const [reloads, setReloads] = useState(0);
  const attempt = `${reloads} ${key}`;
  const [outcome, setOutcome] = useState<{ load?: Load<Value>; attempt?: string; value?: Value; error?: Error }>({});

  useEffect(() => {
    if (isRefused) return;
    const stopping = new AbortController();
    const { signal } = stopping;
    const timer = setTimeout(async () => {
      const result = await load(signal).then(
        (value) => ({ value }),
        (error: Error) => ({ error }),
      );
      if (!signal.aborted) setOutcome(({ value }) => ({ load, attempt, value, ...result }));
    }, delayMs);
    return () => {
      clearTimeout(timer);
      stopping.abort();
    };
  }, [load, attempt, isRefused, delayMs]);

  const isLoading = outcome.load !== load || outcome.attempt !== attempt;
  const reload = () => setReloads((count) => count + 1);
  return { value: outcome.value, error: outcome.load === load ? outcome.error : undefined, isLoading, reload };
}

const isTabHidden = createStore(document.hidden);
document.addEventListener("visibilitychange", () => isTabHidden.set(document.hidden));

/** Loads again, `pauseMs` after each run has ended, while the tab is in view. */
export function useReloading({ isLoading, reload }: Loaded<unknown>, pauseMs: number | undefined): void {
  const later = useEffectEvent(reload);
  const isHidden = isTabHidden.useValue();
  useEffect(() => {
    if (isLoading || isHidden || pauseMs === undefined) return;
    const timer = setTimeout(later, pauseMs);
    return () => clearTimeout(timer);
  }, [isLoading, isHidden, pauseMs]);
}

interface Connection {
  pageInfo: PageEndFragment;
  totalCount: number;
}

/** One page of a connection at a time, with the props of its Pager. */
export function usePaged<Page extends Connection>(
  size: number,
  loadPage: (range: { first: number; after: string | null }, signal: AbortSignal) => Promise<Page>,
) {
  // The API pages only forwards, so the way back is remembered.
  const [cursors, setCursors] = useState<(string | null)[]>([null]);
  const page = cursors.length - 1;
  const after = cursors[page];
  const loaded = useLoaded(useCallback((signal) => loadPage({ first: size, after }, signal), [loadPage, size, after]));
  function onTurn(target: number) {
    const next = loaded.value?.pageInfo;
    if (target < page) setCursors(cursors.slice(0, -1));
    else if (next?.hasNextPage && !cursors.includes(next.endCursor)) setCursors([...cursors, next.endCursor]);
  }
  return { ...loaded, pager: { page, size, total: loaded.value?.totalCount ?? 0, onTurn } };
}
