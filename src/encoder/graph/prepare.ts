import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../lib/errors.ts";
import { packageFile } from "../../lib/package-file.ts";
import type { Precision } from "../encoder.ts";
import { type DownloadObservers, fetchModel, findMissing, type HubSettings } from "../model/hub.ts";
import { describeModel, type Manifest } from "../model/manifests.ts";
import type { BuildOrder } from "./build-worker.ts";
import { computeChecksums, readChecksums, scratchPathFor, writeChecksums } from "./files.ts";

export interface ModelSettings extends DownloadObservers {
  hub: HubSettings;
  graphDir: string;
  precision: Precision;
}

export function preparedFolderOf(manifest: Manifest, { graphDir, precision }: ModelSettings): string {
  return join(graphDir, describeModel(manifest, precision).fingerprint);
}

/** Returns the folder with a model's graph and tokenizer, verified. One that is missing or damaged is written first. */
export async function prepareModel(manifest: Manifest, settings: ModelSettings, signal?: AbortSignal): Promise<string> {
  const folder = preparedFolderOf(manifest, settings);
  const exists = existsSync(folder);
  if (exists) {
    const found = await computeChecksums(folder, manifest);
    const expected = found && ((await readChecksums(folder)) ?? (await addChecksums(manifest, settings, found)));
    if (found && found === expected) return folder;
    settings.onNotice?.(`The graph of ${manifest.repository} in ${folder} is damaged, and is being written again.`);
    await rm(folder, { recursive: true, force: true });
  }
  await withNewGraph(manifest, settings, signal, async (target, checksums) => {
    await writeChecksums(target, checksums);
    await rename(target, folder).catch((error) => {
      // Another process may have finished the same graph first.
      if (!existsSync(folder)) throw error;
    });
  }).catch((error) => {
    throw exists ? new Error(`its graph was damaged, and cannot be written again: ${messageOf(error)}`) : error;
  });
  return folder;
}

/**
 * Gives a folder from version 0.1.0 the checksums of a graph that is written anew, and returns them. Where that takes a
 * download or cannot be done, the folder is taken as it is: it may have been copied to a machine with no network.
 */
async function addChecksums(manifest: Manifest, settings: ModelSettings, found: string): Promise<string> {
  const offline = { ...settings, hub: { ...settings.hub, offline: true } };
  const expected = await withNewGraph(manifest, offline, undefined, (_, checksums) => checksums).catch(() => found);
  if (expected !== found) {
    settings.onNotice?.(`Cached vectors of ${manifest.repository} may be wrong. Empty the cache: see docs/storage.md.`);
  }
  // A folder that cannot be written to is checked this way at each load.
  await writeChecksums(preparedFolderOf(manifest, settings), expected).catch(() => {});
  return expected;
}

/** Fetches the model, and writes its graph to a folder that lasts as long as `use` runs. */
async function withNewGraph<Result>(
  manifest: Manifest,
  settings: ModelSettings,
  signal: AbortSignal | undefined,
  use: (target: string, checksums: string) => Result | Promise<Result>,
): Promise<Result> {
  const source = manifest.folder
    ? await checkUnchanged(manifest.folder, manifest)
    : await fetchModel(manifest, settings.hub, settings, signal);
  await mkdir(settings.graphDir, { recursive: true, mode: 0o700 });
  const target = await scratchPathFor(preparedFolderOf(manifest, settings));
  try {
    await mkdir(target);
    const workerData: BuildOrder = { manifest, source, target, precision: settings.precision };
    await once(new Worker(packageFile("dist/encoder/graph/build-worker.js"), { workerData, execArgv: [] }), "exit");
    const checksums = await computeChecksums(target, manifest);
    if (!checksums) throw new Error(`its graph cannot be read back from ${target}`);
    return await use(target, checksums);
  } finally {
    await rm(target, { recursive: true, force: true });
  }
}

/** Otherwise other weights would be cached under this fingerprint. */
async function checkUnchanged(folder: string, { files }: Manifest): Promise<string> {
  const changed = await findMissing(folder, files);
  if (changed.length > 0) throw new Error(`its ${changed.join(" and ")} changed after gistql started; restart gistql`);
  return folder;
}
