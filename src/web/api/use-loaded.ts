import { useEffect, useEffectEvent, useState } from "react";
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
