import type { EncoderObservers } from "../encoder/local/local-encoder.ts";
import { openDatabase } from "../store/database.ts";
import { readSettings, type Settings } from "./settings.ts";

export type Observers = EncoderObservers;

export type Engine = Awaited<ReturnType<typeof createEngine>>;

/**
 * Opens the database and returns the use cases. No model is fetched or loaded until one is needed. With `startDatabase`
 * for `open`, only summaries of given texts may come before the engine's `ready`.
 */
export async function createEngine(
  settings: Settings = readSettings(),
  observers: Observers = {},
  open = openDatabase,
) {
  const opening = open(settings, observers.onNotice ?? (() => {}));
  try {
    // The use cases load on this thread while the embedded database starts on its own.
    const [database, { createUseCases }] = await Promise.all([opening, import("./use-cases.ts")]);
    return await createUseCases(settings, database, observers);
  } catch (error) {
    await (await opening).close();
    throw error;
  }
}
