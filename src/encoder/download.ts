import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../errors.ts";
import type { Manifest } from "./manifests.ts";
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
  manifest: Pick<Manifest, "repository" | "revision" | "files">,
  hub: HubSettings,
  onProgress?: (progress: DownloadProgress) => void,
  signal?: AbortSignal,
) {
  const { repository, revision, files } = manifest;
  const folder = join(hub.cacheDir, `models--${repository.replace("/", "--")}`, "snapshots", revision);
  const missing = await findMissing(folder, files);
  if (missing.length > 0 && hub.offline)
    throw new Error(
      `HF_HUB_OFFLINE is set, and the hub's cache lacks ${missing.join(", ")}; run \`gistql models --fetch\` online`,
    );

  let totalBytes = missing.reduce((total, name) => total + (files[name].bytes ?? 0), 0);
  let bytes = 0;
  for (const name of missing) {
    try {
      const { body, headers } = await askHub(hub, `${repository}/resolve/${revision}/${name}`, signal);
      if (files[name].bytes === undefined) totalBytes += Number(headers.get("content-length"));
      await save(body, join(folder, name), files[name].sha256, (received) => {
        bytes += received;
        onProgress?.({ model: repository, bytes, totalBytes: Math.max(bytes, totalBytes) });
      });
    } catch (error) {
      throw new Error(`downloading ${name} failed: ${messageOf(error)}`);
    }
  }
  return folder;
}

export async function askHub(hub: HubSettings, path: string, signal?: AbortSignal) {
  const url = new URL(`${hub.endpoint}/${path}`);
  const headers: Record<string, string> = hub.token ? { authorization: `Bearer ${hub.token}` } : {};
  // Node's own fetch ignores HTTPS_PROXY, HTTP_PROXY and NO_PROXY.
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const response = await fetch(url, { headers, signal, dispatcher: new EnvHttpProxyAgent() });
  if (!response.ok || !response.body) throw new Error(`${url.host} answered ${response.status}`);
  return { body: response.body, headers: response.headers };
}

/** The files that a folder lacks, or holds with another digest. */
export async function findMissing(folder: string, files: Manifest["files"]): Promise<string[]> {
  const missing: string[] = [];
  for (const [name, { sha256 }] of Object.entries(files)) {
    const path = join(folder, name);
    if (!existsSync(path) || (sha256 && (await digestOf(path)) !== sha256)) missing.push(name);
  }
  return missing;
}

/** The file appears under its name only when it is whole and has the right digest. */
async function save(
  body: AsyncIterable<Uint8Array>,
  path: string,
  sha256: string | undefined,
  onBytes: (count: number) => void,
) {
  await mkdir(dirname(path), { recursive: true });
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
    await pipeline(measure(body), createWriteStream(partial, { flush: true }));
    if (sha256 && hash.digest("hex") !== sha256) throw new Error("its SHA-256 is not the one in the manifest");
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

export async function digestOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}
