import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { openLocalEncoder } from "../../src/encoder/local/local-encoder.ts";
import { readSettings } from "../../src/engine/settings.ts";
import { temporaryFolder } from "./folders.ts";

// tiny_models.py wrote these models, and the ids and vectors that Python gives for them.
export const tinyModel = (name) => resolve("test/fixtures/models", name);
export const EXPECTED = JSON.parse(readFileSync(tinyModel("expected.json"), "utf8"));

/** A copy of a tiny model. Each change is merged into a JSON file, or replaces it if it is a list. */
export function changedModel(name, changes = {}) {
  const folder = join(temporaryFolder(), name);
  cpSync(tinyModel(name), folder, { recursive: true });
  for (const [file, change] of Object.entries(changes)) {
    const path = join(folder, file);
    const json = Array.isArray(change) ? change : { ...JSON.parse(readFileSync(path, "utf8")), ...change };
    writeFileSync(path, JSON.stringify(json));
  }
  return folder;
}

/** An encoder that lasts for the test, with a data directory of its own, and the notices that it gives. */
export async function openAllowing(models, environment = {}) {
  const notices = [];
  const settings = readSettings({
    GISTQL_MODELS: models.join(),
    GISTQL_DATA_DIR: temporaryFolder(),
    GISTQL_DEVICE: "cpu",
    GISTQL_PRECISION: "fp32",
    HF_HOME: temporaryFolder(),
    HF_HUB_OFFLINE: "1",
    ...environment,
  });
  const encoder = await openLocalEncoder(settings, { onNotice: (text) => notices.push(text) });
  onTestFinished(() => encoder.close());
  return { encoder, notices, settings };
}
