import type { Encoder, EncoderModel } from "../../encoder/encoder.ts";
import { type EncoderObservers, openLocalEncoder } from "../../encoder/local/local-encoder.ts";
import type { Database } from "../../store/database.ts";
import { readListedModels, saveListedModels } from "../../store/listed-models.ts";
import type { Settings } from "../settings.ts";
import { ENGLISH_MODEL, findModel, MULTILINGUAL_MODEL } from "./models.ts";

/** The encoder that fills the cache's misses: the service if the settings name one, or else child processes. */
export async function openEncoder(
  settings: Settings,
  database: () => Promise<Database>,
  observers: EncoderObservers,
): Promise<Encoder> {
  if (settings.encoderUrls.length === 0) return openLocalEncoder(settings, observers);
  const [{ optional: db }, { RemoteEncoder }, { modelsSchema }] = await Promise.all([
    database(),
    import("../../encoder/remote/client.ts"),
    import("../../encoder/service/protocol.ts"),
  ]);
  const stored = modelsSchema.parse(await readListedModels(db));
  return RemoteEncoder.open({
    urls: settings.encoderUrls,
    key: settings.encoderKey,
    // Before any replica has ever answered, the shipped models let the methods that need no vectors work.
    known: stored.length > 0 ? stored : await nameModels({ ...settings, precision: undefined, allowedModels: [] }, {}),
    onModels: (models) => saveListedModels(db, models),
    onNotice: observers.onNotice ?? (() => {}),
  });
}

/** This machine's models, for work that encodes nothing and so need not wait for the probe of a GPU. */
export async function nameModels(settings: Settings, observers: EncoderObservers): Promise<readonly EncoderModel[]> {
  const local = await openLocalEncoder({ ...settings, device: "cpu" }, observers);
  await local.close();
  return local.models;
}

export type LocalModel = Awaited<ReturnType<typeof listLocalModels>>[number];

/**
 * The named models of this machine, or all of them. It opens no database. With `fetch`, each is first downloaded and
 * loaded, so that it is known to work offline; no names then stand for the defaults.
 */
export async function listLocalModels(
  settings: Settings,
  { names, fetch }: { names: string[]; fetch?: boolean },
  observers: EncoderObservers,
) {
  const encoder = await openLocalEncoder(settings, observers);
  try {
    const all = [...encoder.models, ...encoder.rerankers];
    const defaults = [ENGLISH_MODEL, MULTILINGUAL_MODEL, ...encoder.rerankers.map(({ name }) => name)];
    const wanted = fetch && names.length === 0 ? defaults : names;
    const models = wanted.length > 0 ? wanted.map((name) => findModel(all, name, "names")) : all;
    if (fetch) for (const { name } of models) await encoder.load(name);
    return models.map(({ name, tokenLimit, languages, fingerprint }) => {
      const { revision, reranker, dimensions, pooling = "mean", prefix = "" } = encoder.manifestOf(name);
      const { precision } = encoder;
      const fetched = encoder.isPrepared(name);
      const common = { name, revision, tokenLimit, languages, precision, fingerprint, fetched };
      return reranker
        ? { ...common, kind: "reranker" as const }
        : { ...common, kind: "encoder" as const, dimensions, pooling, prefix };
    });
  } finally {
    await encoder.close();
  }
}
