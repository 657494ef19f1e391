import { once } from "node:events";
import { startEncoderService } from "../engine/encoding/service.ts";
import { readSettings, type Settings } from "../engine/settings.ts";
import { messageOf } from "../lib/errors.ts";
import { greet, openLog, stopSignal } from "./long-running.ts";

interface Flags {
  host: string;
  port: number;
  device?: Settings["device"];
  queue?: number;
}

export async function serveEncoder({ device, ...flags }: Flags): Promise<void> {
  const settings = readSettings();
  const { log, downloads, observers } = openLog("encoder", settings);
  const service = await startEncoderService(
    { ...settings, device: device ?? settings.device },
    { ...flags, log, downloads },
    observers,
  );
  try {
    const stopped = once(stopSignal(), "abort");
    const loading = service.loadDefaultModel().catch(messageOf);
    const started = await Promise.race([loading.then((failure) => ({ failure })), stopped.then(() => undefined)]);
    if (started?.failure) log.warn(`${started.failure}\nA later request will try again.`);
    if (started) await greet(`The encoder is ready at ${service.url}`);
    await stopped;
  } finally {
    await service.stop();
  }
}
