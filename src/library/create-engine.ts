import { createLazyEngine } from "../engine/lazy-engine.ts";
import { clustersOver, corporaOver } from "./corpora.ts";
import { documentsOver } from "./documents.ts";
import { jobsOver } from "./jobs.ts";
import { settingsFrom } from "./settings.ts";
import { summarizeOver } from "./summarize.ts";
import type { Engine } from "./types/engine.ts";
import type { Settings } from "./types/settings.ts";
import { Workers } from "./workers.ts";

/** Checks the settings. The database opens, and a model is fetched and loaded, when a call first needs them. */
export async function createEngine({ onDownload, onNotice = () => {}, ...settings }: Settings = {}): Promise<Engine> {
  const engine = createLazyEngine(settingsFrom(settings), { onDownload, onNotice });
  const workers = new Workers(onNotice);
  return {
    summarize: summarizeOver(engine),
    encoders: async () =>
      (await engine.open()).encoders.map(({ name, dimensions, languages }) => ({
        name,
        dimensions,
        languages: [...languages],
      })),
    corpora: corporaOver(engine),
    documents: documentsOver(engine),
    clusters: clustersOver(engine),
    jobs: jobsOver(engine, workers),
    async close() {
      await workers.stop();
      await engine.close();
    },
  };
}
