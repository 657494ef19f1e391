import { join } from "node:path";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { fetchModel } from "../download.ts";
import { askHub, type HubSettings } from "../hub.ts";
import type { Manifest } from "../manifests.ts";
import { inspectModel } from "./inspect-model.ts";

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
export async function repositoryManifest(repository: string, wanted: string, hub: HubSettings): Promise<Manifest> {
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
