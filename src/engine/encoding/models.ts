import type { EncoderModel } from "../../encoder/encoder.ts";
import { GistqlError } from "../../lib/errors.ts";
import { primaryLanguage } from "../../text/languages/index.ts";
import { check, nameSchema } from "../input.ts";

export type EncoderDescription = Pick<EncoderModel, "name" | "dimensions" | "languages" | "poolSimilarityPrior">;

export const ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2";
export const MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/** By its repository, or the part of that after the slash. Of two with that part, the first listed has it. */
export function findModel<Model extends { name: string }>(
  models: readonly Model[],
  name: string,
  field: string,
  kind = "encoder",
): Model {
  check(nameSchema, name, field);
  const model = models.find((model) => model.name === name || model.name.split("/").at(-1) === name);
  if (model) return model;
  const known = models.map((model) => model.name).join(", ");
  throw new GistqlError("NOT_FOUND", `there is no ${kind} ${JSON.stringify(name)}; choose one of ${known}`, field);
}

/** The caller is not at fault if it is missing, and the corpus's clusters can wait as in any outage. */
export function modelOfCorpus(models: readonly EncoderModel[], { encoder }: { encoder: string }): EncoderModel {
  const model = models.find(({ name }) => name === encoder);
  if (model) return model;
  throw new GistqlError("ENCODER_UNAVAILABLE", `The corpus's encoder ${encoder} is unavailable; see GISTQL_MODELS.`);
}

/** A corpus must still be listed and exported while its model cannot be had. Only the name is then known. */
export function describeEncoder(models: readonly EncoderModel[], name: string): EncoderDescription {
  return models.find((model) => model.name === name) ?? { name, dimensions: 0, languages: [] };
}

export function defaultModelFor(languages: string[]): string {
  return languages.every((language) => primaryLanguage(language) === "en") ? ENGLISH_MODEL : MULTILINGUAL_MODEL;
}
