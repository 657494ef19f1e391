import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageFile } from "../package-file.ts";
import type { BuildOrder } from "./build-worker.ts";
import { type DownloadProgress, fetchModel, type HubSettings } from "./download.ts";
import type { Precision } from "./encoder.ts";
import { describeModel, type Manifest } from "./manifests.ts";
import { scratchPathFor } from "./scratch.ts";

export interface ModelSettings {
  hub: HubSettings;
  graphDir: string;
  precision: Precision;
  onDownload?(progress: DownloadProgress): void;
}

/** Returns the folder with a model's graph and tokenizer. The first call fetches the model and writes them. */
export async function prepareModel(
  manifest: Manifest,
  { hub, graphDir, precision, onDownload }: ModelSettings,
  signal?: AbortSignal,
): Promise<string> {
  const folder = join(graphDir, describeModel(manifest, precision).fingerprint);
  if (existsSync(folder)) return folder;

  const source = await fetchModel(manifest, hub, onDownload, signal);
  await mkdir(graphDir, { recursive: true, mode: 0o700 });
  const target = await scratchPathFor(folder);
  try {
    await mkdir(target);
    const workerData: BuildOrder = { source, target, precision };
    await once(new Worker(packageFile("dist/encoder/build-worker.js"), { workerData, execArgv: [] }), "exit");
    await rename(target, folder).catch((error) => {
      // Another process may have finished the same graph first.
      if (!existsSync(folder)) throw error;
    });
  } finally {
    await rm(target, { recursive: true, force: true });
  }
  return folder;
}
