import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import { sum } from "../summarize/math.ts";
import { askHub, HubRefusal, type HubSettings } from "./hub.ts";
import type { Manifest } from "./manifests.ts";

export interface DownloadProgress {
  model: string;
  bytes: number;
  totalBytes: number;
}

export interface DownloadObservers {
  onDownload?(progress: DownloadProgress): void;
  /** Something that the operator should know. It never holds users' text. */
  onNotice?(text: string): void;
}

interface Transfer {
  sha256?: string;
  ask(from: number): ReturnType<typeof askHub>;
  /** How much of the file is here, and its size if the hub has told that. */
  onBytes(bytes: number, size: number): void;
}

const LOCK_POLL_MS = 200;

/** Returns the folder that holds the manifest's files, having fetched any that was missing or damaged. */
export async function fetchModel(
  manifest: Pick<Manifest, "repository" | "revision" | "files">,
  hub: HubSettings,
  { onDownload, onNotice }: DownloadObservers = {},
  signal?: AbortSignal,
) {
  const { repository, revision, files } = manifest;
  const folder = join(hub.cacheDir, `models--${repository.replace("/", "--")}`, "snapshots", revision);
  const missing = await findMissing(folder, files);
  if (missing.length > 0 && hub.offline)
    throw new Error(
      `HF_HUB_OFFLINE is set, and the hub's cache lacks ${missing.join(", ")}; run \`gistql models --fetch\` online`,
    );

  const sizes = missing.map((name) => files[name].bytes ?? 0);
  for (const [at, name] of missing.entries()) {
    const path = join(folder, name);
    const transfer: Transfer = {
      sha256: files[name].sha256,
      ask: (from) => askHub(hub, `${repository}/resolve/${revision}/${name}`, { from, signal, onNotice }),
      onBytes(bytes, size) {
        sizes[at] = Math.max(sizes[at] || size, bytes);
        onDownload?.({ model: repository, bytes: sum(sizes.slice(0, at)) + bytes, totalBytes: sum(sizes) });
      },
    };
    try {
      const unlock = await lock(path, signal);
      try {
        // Another process may have fetched it meanwhile.
        if (!(await isWhole(path, transfer.sha256))) await save(path, transfer);
      } finally {
        await unlock();
      }
    } catch (error) {
      throw new Error(`downloading ${name} failed: ${messageOf(error)}`);
    }
  }
  return folder;
}

/** The files that a folder lacks, or holds with another digest. */
export async function findMissing(folder: string, files: Manifest["files"]): Promise<string[]> {
  const missing: string[] = [];
  for (const [name, { sha256 }] of Object.entries(files)) {
    if (!(await isWhole(join(folder, name), sha256))) missing.push(name);
  }
  return missing;
}

async function isWhole(path: string, sha256?: string): Promise<boolean> {
  return existsSync(path) && (!sha256 || (await digestOf(path)) === sha256);
}

/** Waits for any other process that is fetching the file. The lock of one that was killed lapses in ten seconds. */
async function lock(path: string, signal?: AbortSignal): Promise<() => Promise<void>> {
  const { default: lockfile } = await import("proper-lockfile");
  await mkdir(dirname(path), { recursive: true });
  for (;;) {
    try {
      // A lock that is lost costs at worst a download, since the digest is taken from the disk.
      const release = await lockfile.lock(path, { realpath: false, onCompromised() {} });
      return () => release().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    await setTimeout(LOCK_POLL_MS, undefined, { signal });
  }
}

/**
 * The file appears under its name only when it is whole. What has arrived is kept for the next try, in this process or
 * another, if there is a digest to check the joined parts by.
 */
async function save(path: string, transfer: Transfer): Promise<void> {
  const partial = `${path}.partial`;
  const kept = () => (transfer.sha256 && statSync(partial, { throwIfNoEntry: false })?.size) || 0;
  const wasResumed = kept() > 0;
  for (;;) {
    const from = kept();
    try {
      await receive(partial, from, transfer);
      break;
    } catch (error) {
      const isDiskFault = "syscall" in (error as Error);
      if (isDiskFault || kept() === 0) await rm(partial, { force: true });
      // A connection that broke off is tried again for as long as each try gets further.
      if (kept() <= from) throw error;
    }
  }
  if (await isWhole(partial, transfer.sha256)) return rename(partial, path);
  await rm(partial, { force: true });
  if (wasResumed) return save(path, transfer);
  throw new Error("its SHA-256 is not the one in the manifest");
}

async function receive(partial: string, from: number, { ask, onBytes }: Transfer): Promise<void> {
  const reply = await ask(from).catch((error) => {
    const hasNothingMore = from > 0 && error instanceof HubRefusal && error.status === 416;
    if (!hasNothingMore) throw error;
  });
  if (!reply) return;
  let bytes = reply.status === 206 ? from : 0;
  const size = bytes + Number(reply.headers.get("content-length"));
  async function* counted(chunks: AsyncIterable<Uint8Array>) {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      onBytes(bytes, size);
      yield chunk;
    }
  }
  await pipeline(counted(reply.body), createWriteStream(partial, { flags: bytes > 0 ? "a" : "w", flush: true }));
}

export async function digestOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}
