// Opening the database, and even importing its client, takes longer than a summary by words alone.
import { lazy } from "../collections.ts";
import { GistqlError } from "../errors.ts";
import type { Settings } from "../settings.ts";
import { METHODS, type MethodName } from "../summarize/methods/index.ts";
import type { Engine, Observers } from "./engine.ts";
import type { SummarizeInput } from "./summarize.ts";
import type { Summary } from "./summary.ts";

export type LazyEngine = ReturnType<typeof createLazyEngine>;

/** An engine that opens the database only when something needs it. */
export function createLazyEngine(settings: Settings, observers: Observers) {
  let opening: Promise<Engine> | undefined;
  let byWords: ReturnType<typeof openWordSummarizer> | undefined;
  let isClosed = false;

  const openWordSummarizer = async () => (await import("./word-summarizer.ts")).openWordSummarizer(settings, observers);

  function refuseIfClosed(): void {
    if (isClosed) throw new GistqlError("BAD_USER_INPUT", "The engine has been closed.");
  }

  async function open(): Promise<Engine> {
    refuseIfClosed();
    opening ??= import("./engine.ts")
      .then(({ createEngine }) => createEngine(settings, observers))
      .catch((error) => {
        // The database may be back for the next call.
        opening = undefined;
        throw error;
      });
    return opening;
  }

  return {
    open,
    /** Say `withVectors` if the summary will be asked for any that its method does not use. */
    async summarize(input: SummarizeInput, withVectors: boolean): Promise<Summary> {
      refuseIfClosed();
      if (withVectors || needsDatabase(input, settings)) return (await open()).summarize(input);
      byWords ??= openWordSummarizer();
      return (await byWords).summarize(input);
    },
    close: lazy(async () => {
      isClosed = true;
      const opened = await Promise.allSettled([opening, byWords]);
      await Promise.all(opened.map((part) => part.status === "fulfilled" && part.value?.close()));
    }),
  };
}

/** The input is not checked yet. Either way of summarizing refuses a bad one in the same words. */
function needsDatabase(input: SummarizeInput, { encoderUrls }: Settings): boolean {
  // The database also keeps the list of an encoder service's models.
  const isStored = input?.corpus || input?.documentIds || encoderUrls.length > 0;
  return Boolean(isStored) || usesVectors(input?.options?.method ?? "COVERAGE");
}

export function usesVectors(method: MethodName): boolean {
  return METHODS[method]?.usesVectors ?? false;
}
