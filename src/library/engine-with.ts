// Apart from createEngine, so that the package's public types do not reach the engine's.
import type * as inner from "../engine/index.ts";
import { createLazyEngine } from "../engine/lazy-engine.ts";
import { clustersOver, corporaOver } from "./corpora.ts";
import { documentsOver } from "./documents.ts";
import { jobsOver } from "./jobs.ts";
import { summarizeOver } from "./summarize.ts";
import type { Engine } from "./types/engine.ts";
import { Workers } from "./workers.ts";

/** The library over settings that are already read. The command reads its own, which take DATABASE_URL. */
export function engineWith(settings: inner.Settings, { onDownload, onNotice = () => {} }: inner.Observers): Engine {
  const engine = createLazyEngine(settings, { onDownload, onNotice });
  const workers = new Workers(onNotice);
  return {
    summarize: summarizeOver(engine),
    encoders: async () =>
      (await engine.start()).encoders.map(({ name, dimensions, languages }) => ({
        name,
        dimensions,
        languages: [...languages],
      })),
    corpora: corporaOver(engine),
    documents: documentsOver(engine),
    clusters: clustersOver(engine),
    jobs: jobsOver(engine, workers),
    cache: { clear: async () => (await engine.open()).clearCache() },
    async close() {
      await workers.stop();
      await engine.close();
    },
  };
}
