// Apart from createEngine, so that the package's public types do not reach the engine's.

import { createEngine } from "../engine/engine.ts";
import type * as inner from "../engine/index.ts";
import { clustersOver, corporaOver } from "./corpora.ts";
import { documentsOver } from "./documents.ts";
import { jobsOver } from "./jobs.ts";
import { summarizeOver } from "./summarize.ts";
import type { Engine } from "./types/engine.ts";
import { Workers } from "./workers.ts";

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
