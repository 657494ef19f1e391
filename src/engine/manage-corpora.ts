import { z } from "zod";
import { GistqlError } from "../errors.ts";
import { ensureCorpus } from "../store/corpora.ts";
import * as store from "../store/remove-documents.ts";
import type { CorpusRow } from "../store/rows.ts";
import { check, given, isId, listOf, nameSchema, notFound, textSchema, timeSchema } from "./input.ts";
import { findModel, MULTILINGUAL_MODEL } from "./models.ts";
import type { Services } from "./services.ts";
import { settle } from "./settle.ts";

export async function createCorpus(
  { prisma, encoder }: Services,
  name: string,
  modelName?: string | null,
): Promise<CorpusRow> {
  const model = findModel(encoder.models, modelName ?? MULTILINGUAL_MODEL, "encoder");
  const corpus = await ensureCorpus(prisma, check(nameSchema, name, "name"), model.name);
  if (modelName && corpus.encoder !== model.name) {
    throw new GistqlError("BAD_USER_INPUT", `the corpus exists, and its encoder is ${corpus.encoder}`, "encoder");
  }
  return corpus;
}

/** Returns how many documents went with it. */
export async function deleteCorpus({ prisma, reader, forgetRemoved }: Services, name: string): Promise<number> {
  const deleted = await store.deleteCorpus(prisma, (await reader.corpus(name)).id);
  await forgetRemoved();
  return deleted;
}

const choiceSchema = z.strictObject({
  ids: listOf(textSchema).nullish(),
  keys: listOf(textSchema).nullish(),
  publishedBefore: timeSchema.nullish(),
});

export type DocumentChoice = z.output<typeof choiceSchema>;

export async function deleteDocuments(
  services: Services,
  corpusName: string,
  unchecked: DocumentChoice,
): Promise<number> {
  const choice = check(choiceSchema, unchecked);
  if (given(choice, ["ids", "keys", "publishedBefore"]).length !== 1) {
    throw new GistqlError("BAD_USER_INPUT", "give exactly one of ids, keys and publishedBefore", "ids");
  }
  const corpus = await services.reader.corpus(corpusName, "corpus");
  const { ids, keys, publishedBefore } = choice;
  const filter = publishedBefore ? { publishedBefore } : keys ? { keys } : { ids: ids?.filter(isId) ?? [] };
  const deleted = await store.deleteDocuments(services.prisma, corpus.id, filter, (found) => {
    requireAll(ids ?? [], found.ids, "ids");
    requireAll(keys ?? [], found.keys, "keys");
  });
  await services.forgetRemoved();
  await settle(services, corpus);
  return deleted;
}

function requireAll(wanted: string[], found: Set<string>, field: string): void {
  const missing = wanted.findIndex((name) => !found.has(name));
  if (missing >= 0) throw notFound("document", wanted[missing], `${field}[${missing}]`);
}
