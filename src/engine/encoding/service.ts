import { type EncoderObservers, openLocalEncoder } from "../../encoder/local/local-encoder.ts";
import { type ServiceOptions, startService } from "../../encoder/service/server.ts";
import type { Settings } from "../settings.ts";
import { ENGLISH_MODEL, findModel } from "./models.ts";

type EncoderServiceOptions = Omit<ServiceOptions, "apiKeys" | "readKeys" | "defaultModel">;

/** Serves this machine's models over HTTP. It needs no database, and keeps no text and no vector. */
export async function startEncoderService(
  settings: Settings,
  given: EncoderServiceOptions,
  { onDownload, onNotice = () => {} }: EncoderObservers = {},
) {
  const options = { ...given, apiKeys: settings.apiKeys, readKeys: settings.readKeys, defaultModel: ENGLISH_MODEL };
  const encoder = await openLocalEncoder(settings, { onDownload, onNotice });
  const service = await startService(encoder, findModel, options).catch(async (error) => {
    await encoder.close();
    throw error;
  });
  return {
    url: service.url,
    loadDefaultModel: () => encoder.load(ENGLISH_MODEL),
    async stop() {
      await service.stop();
      await encoder.close();
    },
  };
}
