// Opening the database, and even importing its client, takes longer than a summary by words alone.
import { lazy } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import { METHODS, type MethodName } from "../summarize/methods.ts";
import type { Caller } from "./caller.ts";
import type { Engine, Observers } from "./engine.ts";
import type { Settings } from "./settings.ts";
import type { SummarizeInput } from "./summarize.ts";
import type { Summary } from "./summary.ts";

export type LazyEngine = ReturnType<typeof createLazyEngine>;

/** How old its news of other processes' removals may be at a call. A timer would keep the process alive. */
const REMOVALS_MS = 2000;

/** An engine that opens the database only when something needs it. */
export function createLazyEngine(settings: Settings, observers: Observers) {
  let opening: Promise<Engine> | undefined;
  let byWords: ReturnType<typeof openWordSummarizer> | undefined;
  let isClosed = false;
  let removalsCheckedAt: number | undefined;

  const openWordSummarizer = async () => (await import("./word-summarizer.ts")).openWordSummarizer(settings, observers);

  function refuseIfClosed(): void {
    if (isClosed) throw new GistqlError("BAD_USER_INPUT", "The engine has been closed.");
  }

  /** An engine whose database may be down, or not contacted yet. */
  async function start(): Promise<Engine> {
    refuseIfClosed();
    opening ??= Promise.all([import("./engine.ts"), import("../store/database.ts")])
      .then(([{ createEngine }, { startDatabase }]) => createEngine(settings, observers, startDatabase))
      .catch((error) => {
        // The database may be back for the next call.
        opening = undefined;
        throw error;
      });
    const engine = await opening;
    removalsCheckedAt ??= performance.now();
    if (settings.databaseUrl && performance.now() - removalsCheckedAt > REMOVALS_MS) {
      removalsCheckedAt = performance.now();
      await engine.tryForgetRemoved();
    }
    return engine;
  }

  async function open(): Promise<Engine> {
    const engine = await start();
    await engine.ready();
    return engine;
  }

  return {
    open,
    start,
    /** Say `withVectors` if the summary will be asked for any that its method does not use. */
    async summarize(input: SummarizeInput, withVectors: boolean, caller?: Caller): Promise<Summary> {
      refuseIfClosed();
      // The input is not checked yet. Every way of summarizing refuses a bad one in the same words.
      if (input?.corpus || input?.documentIds) return (await open()).forCaller(caller).summarize(input);
      // The database caches the vectors, and keeps the list of an encoder service's models.
      if (withVectors || usesVectors(input?.options?.method ?? "COVERAGE") || settings.encoderUrls.length > 0)
        return (await start()).forCaller(caller).summarize(input);
      byWords ??= openWordSummarizer();
      return (await byWords).forCaller(caller).summarize(input);
    },
    close: lazy(async () => {
      isClosed = true;
      const opened = await Promise.allSettled([opening, byWords]);
      await Promise.all(opened.map((part) => part.status === "fulfilled" && part.value?.close()));
    }),
  };
}

export function usesVectors(method: MethodName): boolean {
  return METHODS[method]?.usesVectors ?? false;
}
