import { readSettings } from "../engine/settings.ts";
import { GistqlError } from "../lib/errors.ts";
import type { Settings } from "./types.ts";

type Values = Omit<Settings, "onDownload" | "onNotice">;

const VARIABLES: Record<keyof Values, string> = {
  databaseUrl: "GISTQL_DATABASE_URL",
  dataDir: "GISTQL_DATA_DIR",
  device: "GISTQL_DEVICE",
  precision: "GISTQL_PRECISION",
  models: "GISTQL_MODELS",
  encoderUrls: "GISTQL_ENCODER_URL",
  encoderKey: "GISTQL_ENCODER_KEY",
  cacheMb: "GISTQL_CACHE_MB",
  llmUrl: "GISTQL_LLM_URL",
  llmModel: "GISTQL_LLM_MODEL",
  llmKey: "GISTQL_LLM_KEY",
  llmContext: "GISTQL_LLM_CONTEXT",
  llmTimeout: "GISTQL_LLM_TIMEOUT",
  llmConcurrency: "GISTQL_LLM_CONCURRENCY",
  offline: "HF_HUB_OFFLINE",
};

/** Each value takes the place of its variable, and so passes the same checks. An error names it as the caller did. */
export function settingsFrom(values: Values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined) as [keyof Values, unknown][];
  // In a program that imports gistql, DATABASE_URL names that program's database.
  const environment: Record<string, string | undefined> = { ...process.env, DATABASE_URL: undefined };
  for (const [name, value] of given) {
    if (!Object.hasOwn(VARIABLES, name))
      throw new GistqlError("BAD_USER_INPUT", `is not one of the settings: ${Object.keys(VARIABLES).join(", ")}`, name);
    environment[VARIABLES[name]] = String(value ?? "");
  }
  try {
    return { ...readSettings(environment), ...(values.databaseUrl && { databaseSetting: "databaseUrl" }) };
  } catch (error) {
    if (!(error instanceof GistqlError)) throw error;
    const [name = error.field] = given.find(([name]) => VARIABLES[name] === error.field) ?? [];
    throw new GistqlError(error.code, error.problem, name);
  }
}
