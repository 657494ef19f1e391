import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { messageOf } from "../../lib/errors.ts";
import { sum } from "../../lib/math.ts";
import type { Manifest } from "./manifests.ts";

export interface HubSettings {
  endpoint: string;
  /** The cache that the Hugging Face clients share. */
  cacheDir: string;
  offline: boolean;
  token?: string;
  /** Where `hf auth login` stores its token. */
  tokenFile?: string;
}

interface HubRequest {
  /** The first byte that is wanted. A hub may still answer with the whole file. */
  from?: number;
  signal?: AbortSignal;
  onNotice?(text: string): void;
}

/** The hub gives these for a private or gated model, and lets a known user ask more often. */
const MAY_NEED_TOKEN = [401, 403, 404, 429];
const PASSING = [429, 500, 502, 503, 504];
const MAX_RETRIES = 3;
/** The hub counts requests in windows of five minutes. */
const MAX_WAIT_SECONDS = 310;

/** Gets a path of the hub, and waits out a rate limit or a short outage. */
export async function askHub(hub: HubSettings, path: string, { from, signal, onNotice }: HubRequest = {}) {
  const url = new URL(`${hub.endpoint}/${path}`);
  // Node's own fetch ignores HTTPS_PROXY, HTTP_PROXY and NO_PROXY.
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const dispatcher = new EnvHttpProxyAgent();
  let { token } = hub;
  for (let retries = 0, waited = 0; ; ) {
    const sent = { ...(token && { authorization: `Bearer ${token}` }), ...(from && { range: `bytes=${from}-` }) };
    const { ok, status, headers, body } = await fetch(url, { headers: sent, signal, dispatcher });
    if (ok && body) return { status, headers, body };
    await body?.cancel();

    // A stored token goes only where it is needed, since one that has expired would fail a public model too.
    if (!token && MAY_NEED_TOKEN.includes(status)) {
      token = await readToken(hub.tokenFile);
      if (token) continue;
    }
    const refusal = `${url.host} answered ${status}`;
    if (!PASSING.includes(status)) throw new HubRefusal(`${refusal}${status === 401 ? adviceFor(token) : ""}`, status);
    const seconds = secondsToWait(headers) ?? 2 ** retries;
    const givingUp = new HubRefusal(`${refusal}; try again in ${seconds} s`, status);
    waited += seconds;
    if (++retries > MAX_RETRIES || waited > MAX_WAIT_SECONDS) throw givingUp;
    onNotice?.(`${refusal}. Trying again in ${seconds} s.`);
    await setTimeout(1000 * seconds, undefined, { signal }).catch(() => Promise.reject(givingUp));
  }
}

class HubRefusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

function adviceFor(token?: string): string {
  return token ? "; check the model's name and the token" : "; a private model needs HF_TOKEN, or `hf auth login`";
}

/** Anything but one printable word is passed over, since the error for a bad header would quote it. */
async function readToken(path?: string): Promise<string | undefined> {
  const text = path ? await readFile(path, "utf8").catch(() => "") : "";
  return /^[!-~]+$/.exec(text.trim())?.[0];
}

/** Retry-After holds seconds or a date. The hub's own header is `RateLimit: "resolvers";r=0;t=55`. */
function secondsToWait(headers: { get(name: string): string | null }): number | undefined {
  const retryAfter = headers.get("retry-after") ?? /\br=0;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1] ?? "";
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

interface DownloadProgress {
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
