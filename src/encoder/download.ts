import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../errors.ts";
import type { Manifest, ModelFile } from "./manifests.ts";
import { scratchPathFor } from "./scratch.ts";

export interface HubSettings {
  endpoint: string;
  /** The cache that the Hugging Face clients share. */
  cacheDir: string;
  offline: boolean;
  token?: string;
}

export interface DownloadProgress {
  model: string;
  bytes: number;
  totalBytes: number;
}

/** Returns the folder that holds the manifest's files, having fetched any that was missing or damaged. */
export async function fetchModel(
  manifest: Manifest,
  hub: HubSettings,
  onProgress?: (progress: DownloadProgress) => void,
  signal?: AbortSignal,
) {
  const { repository, revision, files } = manifest;
  const folder = join(hub.cacheDir, `models--${repository.replace("/", "--")}`, "snapshots", revision);
  const missing: ModelFile[] = [];
  for (const name of Object.keys(files) as ModelFile[]) {
    if ((await digestOf(join(folder, name))) !== files[name].sha256) missing.push(name);
  }
  if (missing.length > 0 && hub.offline)
    throw new Error(`HF_HUB_OFFLINE is set, and ${folder} lacks ${missing.join(", ")}`);

  const totalBytes = missing.reduce((total, name) => total + files[name].bytes, 0);
  let bytes = 0;
  for (const name of missing) {
    await mkdir(folder, { recursive: true });
    const url = `${hub.endpoint}/${repository}/resolve/${revision}/${name}`;
    const init: RequestInit = { headers: hub.token ? { authorization: `Bearer ${hub.token}` } : {}, signal };
    await download(url, init, join(folder, name), files[name].sha256, (received) => {
      bytes += received;
      onProgress?.({ model: repository, bytes, totalBytes });
    }).catch((error) => {
      throw new Error(`downloading ${name} failed: ${messageOf(error)}`);
    });
  }
  return folder;
}

/** The file appears under its name only when it is whole and has the right digest. */
async function download(
  url: string,
  init: RequestInit,
  path: string,
  sha256: string,
  onBytes: (count: number) => void,
) {
  const response = await fetch(url, init);
  if (!response.ok || !response.body) throw new Error(`${new URL(url).host} answered ${response.status}`);
  const partial = await scratchPathFor(path);
  const hash = createHash("sha256");
  async function* measure(chunks: AsyncIterable<Uint8Array>) {
    for await (const chunk of chunks) {
      hash.update(chunk);
      onBytes(chunk.length);
      yield chunk;
    }
  }
  try {
    await pipeline(measure(response.body), createWriteStream(partial, { flush: true }));
    if (hash.digest("hex") !== sha256) throw new Error("its SHA-256 is not the one in the manifest");
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

async function digestOf(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}
