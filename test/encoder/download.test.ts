import { once } from "node:events";
import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { LocalEncoder } from "../../src/encoder/local/local-encoder.ts";
import { fetchModel } from "../../src/encoder/model/hub.ts";
import { readManifests } from "../../src/encoder/model/manifests.ts";
import { temporaryFolder } from "../support/folders.ts";
import { ENGLISH, modelSettings } from "../support/models.ts";

const manifest = readManifests().find(({ repository }) => repository === ENGLISH);
let source;
let fault;
let hub;
let requested;

// A hub that serves the real files, with a fault in the weights when asked.
const server = createServer((request, response) => {
  const name = basename(request.url);
  const bytes = readFileSync(join(source, name));
  requested.push(name);
  response.setHeader("content-length", bytes.length);
  if (name !== "model.safetensors" || !fault) response.end(bytes);
  else if (fault === "stalled") response.write(bytes.subarray(0, 1000));
  else if (fault === "altered") response.end(bytes.fill(0, 1000, 2000));
  else response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy());
});

beforeAll(async () => {
  source = await fetchModel(manifest, modelSettings().hub);
  await once(server.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => server.close());
beforeEach(() => {
  hub = { endpoint: `http://127.0.0.1:${server.address().port}`, cacheDir: temporaryFolder(), offline: false };
  fault = undefined;
  requested = [];
});

it("repairs a download that was cut off half way", async () => {
  const progress = [];
  const encoder = new LocalEncoder({
    hub,
    graphDir: temporaryFolder(),
    precision: "int8",
    onDownload: (step) => progress.push(step),
  });
  onTestFinished(() => encoder.close());
  fault = "cut";
  await expect(encoder.load(ENGLISH)).rejects.toMatchObject({
    code: "ENCODER_UNAVAILABLE",
    message: expect.stringContaining("downloading model.safetensors failed"),
  });
  fault = undefined;
  expect((await encoder.encode(ENGLISH, ["Rain fell."]))[0].vector).toHaveLength(384);
  const { bytes } = manifest.files["model.safetensors"];
  expect(progress.at(-1)).toEqual({ model: ENGLISH, bytes, totalBytes: bytes });
});

it("gives up a download when it is closed", async () => {
  fault = "stalled";
  const encoder = new LocalEncoder({ hub, graphDir: temporaryFolder(), precision: "int8" });
  const loading = encoder.load(ENGLISH);
  await expect.poll(() => requested, { timeout: 30_000 }).toContain("model.safetensors");
  await encoder.close();
  await expect(loading).rejects.toThrow("aborted");
});

it("keeps nothing that has the wrong digest", async () => {
  fault = "altered";
  await expect(fetchModel(manifest, hub)).rejects.toThrow("SHA-256");
  expect(readdirSync(hub.cacheDir, { recursive: true }).filter((path) => path.includes("safetensors"))).toEqual([]);
});

it("pauses after two failed downloads", async () => {
  fault = "altered";
  const encoder = new LocalEncoder({ hub, graphDir: temporaryFolder(), precision: "int8" });
  const downloadsAfterLoading = async () => {
    await expect(encoder.load(ENGLISH)).rejects.toThrow("SHA-256");
    return requested.filter((name) => name === "model.safetensors").length;
  };
  for (const count of [1, 2, 2]) expect(await downloadsAfterLoading()).toBe(count);
  const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 31_000);
  onTestFinished(() => clock.mockRestore());
  expect(await downloadsAfterLoading()).toBe(3);
});

it("fetches again only the file that was damaged on disk", async () => {
  truncateSync(join(await fetchModel(manifest, hub), "tokenizer.json"), 100);
  requested = [];
  await fetchModel(manifest, hub);
  expect(requested).toEqual(["tokenizer.json"]);
});

it("asks for nothing when offline", async () => {
  await expect(fetchModel(manifest, { ...hub, offline: true })).rejects.toThrow("HF_HUB_OFFLINE");
  expect(requested).toEqual([]);
});
