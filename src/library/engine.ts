// Apart from createEngine, so that the package's public types do not reach the engine's.

import { createEngine } from "../engine/engine.ts";
import type * as inner from "../engine/index.ts";
import type { Store } from "../engine/index.ts";
import { messageOf } from "../lib/errors.ts";
import { clustersOver, corporaOver, documentsOver, jobsOver, summarizeOver } from "./calls.ts";
import type { Engine } from "./types.ts";

/** The library over settings that are already read. The command reads its own, which take DATABASE_URL. */
export function engineWith(settings: inner.Settings, { onDownload, onNotice = () => {} }: inner.Observers): Engine {
  const engine = createEngine(settings, { onDownload, onNotice });
  const workers = new Workers(onNotice);
  return {
    summarize: summarizeOver(engine),
    encoders: async () =>
      (await engine.encoders()).map(({ name, dimensions, languages }) => ({
        name,
        dimensions,
        languages: [...languages],
      })),
    corpora: corporaOver(engine),
    documents: documentsOver(engine),
    clusters: clustersOver(engine),
    jobs: jobsOver(engine, workers),
    cache: { clear: async () => (await engine.store()).clearCache() },
    async close() {
      await workers.stop();
      await engine.close();
    },
  };
}

/** The job workers that a library's engine runs. They must end before its database closes. */
export class Workers {
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<void>>();

  constructor(private readonly onNotice: (text: string) => void) {}

  async run(store: Store, signal?: AbortSignal): Promise<void> {
    const stopping = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    const onFault = (fault: unknown) => this.onNotice(`A job's step failed: ${messageOf(fault)}`);
    const worker = import("../engine/jobs/worker.ts").then(({ runWorker }) => runWorker(store, stopping, onFault));
    this.#running.add(worker);
    await worker.finally(() => this.#running.delete(worker));
  }

  /** Returns a function that stops the worker. */
  start(store: Store): () => Promise<void> {
    const stopping = new AbortController();
    const worker = this.run(store, stopping.signal);
    return () => {
      stopping.abort();
      return worker;
    };
  }

  async stop(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#running);
  }
}
