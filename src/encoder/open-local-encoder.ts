import { lazy } from "../collections.ts";
import type { Settings } from "../settings.ts";
import { chooseDevice, describeChoice } from "./device.ts";
import type { DownloadObservers } from "./download.ts";
import { LocalEncoder } from "./local-encoder.ts";
import { allowedManifests } from "./models/allowed-manifests.ts";

export type EncoderObservers = DownloadObservers;

/**
 * The models that the settings allow, on the device that they choose. None is loaded yet. What `auto` chose is told
 * at the first `load`, so that a server's log has it and a single summary does not.
 */
export async function openLocalEncoder(
  settings: Settings,
  { onDownload, onNotice = () => {} }: EncoderObservers,
): Promise<LocalEncoder> {
  const choice = await chooseDevice(settings.device, settings.precision);
  const onLoad = settings.device === "auto" ? lazy(() => onNotice(describeChoice(choice))) : undefined;
  return new LocalEncoder(
    { ...settings, ...choice, onDownload, onNotice, onLoad },
    await allowedManifests(settings, onNotice),
  );
}
