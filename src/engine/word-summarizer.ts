import { type EncoderObservers, openLocalEncoder } from "../encoder/local/local-encoder.ts";
import type { Caller } from "./caller.ts";
import { openReviewer } from "./reviewer.ts";
import type { SummaryServices } from "./services.ts";
import type { Settings } from "./settings.ts";
import { type SummarizeInput, summarize } from "./summarize.ts";
import { TaskRunner } from "./threads/task-runner.ts";

/** Summarizes the documents that it is given, by the methods that need no vectors, with no database. */
export async function openWordSummarizer(settings: Settings, observers: EncoderObservers) {
  // It only names the models, so there is no device to probe for.
  const encoder = await openLocalEncoder({ ...settings, device: "cpu" }, observers);
  const tasks = new TaskRunner();
  const reviewer = openReviewer(settings, tasks);
  const services: SummaryServices = {
    encoder,
    tasks,
    reviewer,
    reviews: { find: unopened, keep: unopened },
    reader: { corpus: unopened, corpusById: unopened, document: unopened },
    vectors: { embed: unopened },
  };
  return {
    forCaller: (caller?: Caller) => ({
      summarize: (input: SummarizeInput) => summarize({ ...services, caller }, input),
    }),
    close: () => Promise.all([encoder.close(), tasks.close(), reviewer?.model.close()]),
  };
}

function unopened(): never {
  throw new Error("a summary by words asked for the database");
}
