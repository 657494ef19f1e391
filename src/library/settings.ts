// A program's settings, and what they demand of a server that works for it.
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Settings as EngineSettings, readSettings } from "../engine/settings.ts";
import { type ErrorCode, GistqlError } from "../lib/errors.ts";
import { notConfigured } from "../llm/errors.ts";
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

type ModelSetting = keyof ReturnType<typeof modelSettingsOf>;

/** The models' settings that a program has set, each under the name by which it did. */
export type Demands = { name: ModelSetting; field: string; value: unknown }[];

/** Each value takes the place of its variable, and so passes the same checks. An error names it as the caller did. */
export function settingsFrom(values: Values): { settings: EngineSettings; demands: Demands } {
  const given = Object.entries(values).filter(([, value]) => value !== undefined) as [keyof Values, unknown][];
  // In a program that imports gistql, DATABASE_URL names that program's database.
  const environment: Record<string, string | undefined> = { ...process.env, DATABASE_URL: undefined };
  for (const [name, value] of given) {
    if (!Object.hasOwn(VARIABLES, name))
      throw new GistqlError("BAD_USER_INPUT", `is not one of the settings: ${Object.keys(VARIABLES).join(", ")}`, name);
    environment[VARIABLES[name]] = String(value ?? "");
  }
  const fieldOf = (variable = "") => given.find(([name]) => VARIABLES[name] === variable)?.[0] ?? variable;
  try {
    const settings = { ...readSettings(environment), ...(values.databaseUrl && { databaseSetting: "databaseUrl" }) };
    const demands = (Object.entries(modelSettingsOf(settings)) as [ModelSetting, unknown][])
      // A value counts even if it is empty, as `encoderUrls: []` is.
      .filter(([name]) => values[name] !== undefined || environment[VARIABLES[name]])
      .map(([name, value]) => ({ name, field: fieldOf(VARIABLES[name]), value }));
    return { settings, demands };
  } catch (error) {
    throw error instanceof GistqlError ? new GistqlError(error.code, error.problem, fieldOf(error.field)) : error;
  }
}

/** Why a server with these settings may not encode for the program, or send its texts to a language model. */
export function refusalsOf(demands: Demands, server: EngineSettings): { encoder?: GistqlError; review?: GistqlError } {
  const own = modelSettingsOf(server);
  const unmet = demands.filter(({ name, value }) => {
    if (name === "models") return (value as string[]).some((model) => !own.models.includes(model));
    // These two leave the choice open.
    if ((name === "device" && value === "auto") || (name === "offline" && !value)) return false;
    return !isDeepStrictEqual(value, own[name]);
  });
  const refusal = (code: ErrorCode, isOfLlm: boolean) => {
    const first = unmet.find(({ name }) => name.startsWith("llm") === isOfLlm);
    const problem = "differs on the server that holds the database; give both the same, or stop the server";
    return first && new GistqlError(code, problem, first.field);
  };
  const hasLlm = demands.some(({ name, value }) => name === "llmUrl" && value);
  return {
    encoder: refusal("BAD_USER_INPUT", false),
    review: hasLlm ? refusal("LLM_UNAVAILABLE", true) : notConfigured(),
  };
}

function modelSettingsOf({ device, precision, allowedModels, encoderUrls, encoderKey, hub, llm }: EngineSettings) {
  return {
    device,
    precision,
    // Two processes may name one folder from different places.
    models: allowedModels.map((model) => (/^[./]/.test(model) ? resolve(model) : model)),
    encoderUrls,
    encoderKey,
    offline: hub.offline,
    llmUrl: llm?.url,
    llmModel: llm?.model,
    llmKey: llm?.key,
    llmContext: llm?.contextTokens,
    llmTimeout: llm?.timeoutSeconds,
    llmConcurrency: llm?.concurrency,
  };
}
