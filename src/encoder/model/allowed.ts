import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, isAbsolute, join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { unique } from "../../lib/collections.ts";
import { messageOf } from "../../lib/errors.ts";
import type { Device, Precision } from "../encoder.ts";
import { scratchPathFor } from "../graph/files.ts";
import { askHub, digestOf, fetchModel, type HubSettings } from "./hub.ts";
import { inspectModel } from "./inspect.ts";
import { type Manifest, readManifests } from "./manifests.ts";

/** Which models this machine may run, and how. */
export interface EncoderSettings {
  dataDir: string;
  graphDir: string;
  /** Absent: int8 on a CPU, and fp16 on CUDA. */
  precision?: Precision;
  device: Device;
  /** Hub repositories and folders that may be used beside the manifests in models/. */
  allowedModels: string[];
  /** A Python with underthesea, for PhoBERT. */
  python: string;
  hub: HubSettings;
}

const REPOSITORY = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w\S*))?$/;

/** The manifests in models/, and then those of the allowed models. One that cannot be had is left out, with a notice. */
export async function allowedManifests(
  settings: EncoderSettings,
  onNotice: (text: string) => void,
): Promise<Manifest[]> {
  const manifests = readManifests();
  const isListed = (name: string) => manifests.some(({ repository }) => repository === name);
  const isEncoder = (name: string) => manifests.some(({ repository, reranker }) => repository === name && !reranker);
  const entries = unique(settings.allowedModels).filter((entry) => !isEncoder(entry));
  const results = await Promise.allSettled(entries.map((entry) => manifestOf(entry, settings)));
  for (const [at, result] of results.entries()) {
    const leaveOut = (why: string) => onNotice(`GISTQL_MODELS: ${entries[at]} is left out: ${why}`);
    if (result.status === "rejected") leaveOut(messageOf(result.reason));
    else if (isListed(result.value.repository)) leaveOut(`there is already a model named ${result.value.repository}`);
    else manifests.push(result.value);
  }
  return manifests;
}

async function manifestOf(entry: string, { dataDir, hub }: EncoderSettings): Promise<Manifest> {
  const keptIn = join(dataDir, "models");
  if (isAbsolute(entry) || entry.startsWith(".")) {
    const folder = resolve(entry);
    const files = listFolder(folder);
    // The weights are hashed again only when a file has changed.
    return keptManifest(keptIn, [folder, files], () => folderManifest(folder, files));
  }
  const [, repository, revision = "main"] = entry.match(REPOSITORY) ?? [];
  if (!repository) throw new Error("expected owner/name, owner/name@revision, or a folder that starts with / or ./");
  if (readManifests().some((listed) => listed.reranker && listed.repository === repository))
    throw new Error("it is a reranker, which gives no vectors and need not be allowed");
  return keptManifest(keptIn, [repository, revision], () => repositoryManifest(repository, revision, hub));
}

/** The manifest that was made for a key, however long ago. Processes that start together all get the first one made. */
async function keptManifest(folder: string, key: unknown, make: () => Promise<Manifest>): Promise<Manifest> {
  const path = join(folder, `${createHash("sha256").update(JSON.stringify(key)).digest("hex").slice(0, 32)}.json`);
  if (!existsSync(path)) {
    const manifest = await make();
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const partial = await scratchPathFor(path);
    await writeFile(partial, JSON.stringify(manifest, null, 2), { flush: true });
    // Unlike a rename, a link never replaces a file.
    await link(partial, path)
      .catch((error) => {
        if (error.code !== "EEXIST") throw error;
      })
      .finally(() => rm(partial));
  }
  return JSON.parse(await readFile(path, "utf8"));
}

interface FolderFile {
  name: string;
  bytes: number;
  /** When it was last written or replaced. */
  changed: number;
}

/** A model's files are at most one folder down. Links are followed, as a snapshot in the hub's cache is made of them. */
export function listFolder(folder: string, under = ""): FolderFile[] {
  return readdirSync(join(folder, under)).flatMap((entry) => {
    const name = under + entry;
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats?.isFile()) return { name, bytes: stats.size, changed: stats.ctimeMs };
    return stats?.isDirectory() && !under && !entry.startsWith(".") ? listFolder(folder, `${name}/`) : [];
  });
}

/** The name leaves out the path, so that it is the same on every machine. */
async function folderManifest(folder: string, listed: FolderFile[]): Promise<Manifest> {
  const { traits, needed } = await inspectModel({
    name: `local/${basename(folder)}`,
    files: listed.map(({ name }) => name),
    locate: async (file) => join(folder, file),
  });
  const files: Manifest["files"] = {};
  for (const { name, bytes } of listed) {
    if (needed.includes(name)) files[name] = { sha256: await digestOf(join(folder, name)), bytes };
  }
  return { ...traits, folder, revision: "", languages: [], files };
}

/** The start of a server waits for this. Only a few small files are fetched. */
const TIMEOUT_MS = 15_000;

const infoSchema = z.object({
  sha: z.string().regex(/^[0-9a-f]{40}$/),
  cardData: z.object({ language: z.union([z.string(), z.array(z.string())]) }).catch({ language: [] }),
  siblings: z.array(
    z.object({ rfilename: z.string(), size: z.number().optional(), lfs: z.object({ sha256: z.string() }).nullish() }),
  ),
});

/** Pins a branch, tag or commit of a repository. The weights are left for the first use. */
async function repositoryManifest(repository: string, wanted: string, hub: HubSettings): Promise<Manifest> {
  if (hub.offline)
    throw new Error("HF_HUB_OFFLINE is set, and it has not been fetched; run `gistql models --fetch` online");
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const { body } = await askHub(hub, `api/models/${repository}/revision/${encodeURIComponent(wanted)}?blobs=true`, {
    signal,
  });
  const info = infoSchema.safeParse(await json(body)).data;
  if (!info) throw new Error("the hub's answer names no commit and files");

  const revision = info.sha;
  const listed = new Map(
    info.siblings.map(({ rfilename, size, lfs }) => [rfilename, { sha256: lfs?.sha256, bytes: size }]),
  );
  const pin = (names: string[]) => Object.fromEntries(names.map((name) => [name, listed.get(name) ?? {}]));
  const { traits, needed } = await inspectModel({
    name: repository,
    files: [...listed.keys()],
    locate: async (file) => join(await fetchModel({ repository, revision, files: pin([file]) }, hub, {}, signal), file),
  });
  return { ...traits, revision, knownByCommit: true, languages: [info.cardData.language].flat(), files: pin(needed) };
}
