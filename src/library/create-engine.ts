import { engineWith } from "./engine-with.ts";
import { settingsFrom } from "./settings.ts";
import type { Engine } from "./types/engine.ts";
import type { Settings } from "./types/settings.ts";

/** Checks the settings. The database opens, and a model is fetched and loaded, when a call first needs them. */
export async function createEngine({ onDownload, onNotice, ...settings }: Settings = {}): Promise<Engine> {
  return engineWith(settingsFrom(settings), { onDownload, onNotice });
}
