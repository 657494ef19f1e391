import type { Encoder, EncoderModel } from "../../encoder/encoder.ts";
import { type EncoderObservers, openLocalEncoder } from "../../encoder/local/local-encoder.ts";
import { RemoteEncoder } from "../../encoder/remote/client.ts";
import { modelsSchema } from "../../encoder/service/protocol.ts";
import { type ServiceOptions, startService } from "../../encoder/service/server.ts";
import { readListedModels, saveListedModels } from "../../store/listed-models.ts";
import type { Queryable } from "../../store/rows.ts";
import type { Settings } from "../settings.ts";
import { ENGLISH_MODEL, findModel, MULTILINGUAL_MODEL } from "./models.ts";

/** The encoder that fills the cache's misses: the service if the settings name one, or else child processes. */
export async function openEncoder(settings: Settings, db: Queryable, observers: EncoderObservers): Promise<Encoder> {
  if (settings.encoderUrls.length === 0) return openLocalEncoder(settings, observers);
  const stored = modelsSchema.parse(await readListedModels(db));
  return RemoteEncoder.open({
    urls: settings.encoderUrls,
    key: settings.encoderKey,
    known: stored.length > 0 ? stored : await shippedModels(settings),
    onModels: (models) => saveListedModels(db, models),
    onNotice: observers.onNotice ?? (() => {}),
  });
}

/** Before any replica has ever answered, these let the methods that need no vectors work. */
async function shippedModels(settings: Settings): Promise<readonly EncoderModel[]> {
  const local = await openLocalEncoder({ ...settings, device: "cpu", precision: undefined, allowedModels: [] }, {});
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
    const wanted = fetch && names.length === 0 ? [ENGLISH_MODEL, MULTILINGUAL_MODEL] : names;
    const models = wanted.length > 0 ? wanted.map((name) => findModel(encoder.models, name, "names")) : encoder.models;
    if (fetch) for (const { name } of models) await encoder.load(name);
    return models.map(({ name, dimensions, tokenLimit, languages, fingerprint }) => {
      const { revision, pooling = "mean", prefix = "" } = encoder.manifestOf(name);
      const { precision } = encoder;
      const fetched = encoder.isPrepared(name);
      return { name, revision, dimensions, tokenLimit, pooling, prefix, languages, precision, fingerprint, fetched };
    });
  } finally {
    await encoder.close();
  }
}

type EncoderServiceOptions = Omit<ServiceOptions, "apiKeys" | "readKeys" | "defaultModel">;

/** Serves this machine's models over HTTP. It needs no database, and keeps no text and no vector. */
export async function startEncoderService(
  settings: Settings,
  given: EncoderServiceOptions,
  { onDownload, onNotice = () => {} }: EncoderObservers = {},
) {
  const options = { ...given, apiKeys: settings.apiKeys, readKeys: settings.readKeys, defaultModel: ENGLISH_MODEL };
  const encoder = await openLocalEncoder(settings, { onDownload, onNotice });
  const service = await startService(encoder, (name) => findModel(encoder.models, name, "model"), options).catch(
    async (error) => {
      await encoder.close();
      throw error;
    },
  );
  return {
    url: service.url,
    loadDefaultModel: () => encoder.load(ENGLISH_MODEL),
    async stop() {
      await service.stop();
      await encoder.close();
    },
  };
}
