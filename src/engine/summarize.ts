import { z } from "zod";
import { unique } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import type { CorpusRow } from "../store/rows.ts";
import { detectQueryLanguage } from "../text/detect-language.ts";
import { normalize } from "../text/normalize.ts";
import type { Document, Sentence } from "./document.ts";
import { languagesOf } from "./encoding/languages.ts";
import { defaultModelFor, findModel, modelOfCorpus } from "./encoding/models.ts";
import { CACHE_MODES, type CacheMode } from "./encoding/vector-cache.ts";
import { check, given, listOf, nameSchema, passageSchema, textSchema } from "./input.ts";
import { type Plan, planFor, type SummaryOptions } from "./options.ts";
import type { SummaryServices } from "./services.ts";
import { sourceOf } from "./source-of.ts";
import { splitPassages } from "./split-documents.ts";
import { Subject } from "./subject.ts";
import { summarizeSubject } from "./summarize-subject.ts";
import type { Summary } from "./summary.ts";

const inputSchema = z.strictObject({
  documents: listOf(passageSchema).nullish(),
  documentIds: listOf(textSchema).nullish(),
  corpus: nameSchema.nullish(),
  options: z.custom<SummaryOptions>().nullish(),
  cache: z.enum(CACHE_MODES).nullish(),
});

export type SummarizeInput = z.output<typeof inputSchema>;

export async function summarize(services: SummaryServices, unchecked: SummarizeInput): Promise<Summary> {
  const input = check(inputSchema, unchecked);
  const sources = given(input, ["documents", "documentIds"]);
  if (sources.length !== 1)
    throw new GistqlError("BAD_USER_INPUT", "give exactly one of documents and documentIds", "documents");
  if (input[sources[0]]?.length === 0) throw new GistqlError("BAD_USER_INPUT", "must not be empty", sources[0]);
  const plan = planFor(input.options);
  const corpus = input.corpus ? await services.reader.corpus(input.corpus, "corpus") : undefined;
  if (
    corpus &&
    plan.encoder &&
    findModel(services.encoder.models, plan.encoder, "options.encoder").name !== corpus.encoder
  ) {
    throw new GistqlError("BAD_USER_INPUT", `the corpus's parameters belong to ${corpus.encoder}`, "options.encoder");
  }
  const documents = input.documents
    ? await splitPassages(services, input.documents)
    : await Promise.all((input.documentIds ?? []).map((id, at) => services.reader.document(id, `documentIds[${at}]`)));
  return summarizeDocuments(services, documents, plan, corpus, input.cache ?? undefined);
}

/** With no corpus named, documents that all belong to one use it, unless another encoder than its own is asked for. */
export async function summarizeDocuments(
  services: SummaryServices,
  documents: Document[],
  plan: Plan,
  named?: CorpusRow,
  cache: CacheMode = documents[0].context?.cache ?? "READ_WRITE",
): Promise<Summary> {
  await services.caller?.admit(documents.reduce((total, { text }) => total + text.length, 0));
  const source = await sourceOf(documents);
  const { model, corpus } = await chooseModel(services, documents, plan, "options.encoder", named);
  const context = { corpusId: corpus?.id, encoder: model.name, cache };
  const inContext = documents.map((document) => ({ ...document, context }));
  return summarizeSubject(new Subject(services, inContext, source, model, cache, corpus), plan);
}

export async function embedSentence(
  services: SummaryServices,
  { document, text }: Sentence,
  encoder?: string,
): Promise<Float32Array> {
  const { model } = await chooseModel(services, [document], { encoder }, "encoder");
  const { embeddings } = await services.vectors.embed(
    model,
    [normalize(text)],
    document.context?.cache ?? "READ_WRITE",
    services.caller?.signal,
  );
  return embeddings[0].vector;
}

async function chooseModel(
  services: SummaryServices,
  documents: Document[],
  { encoder: asked, query }: Pick<Plan, "encoder" | "query">,
  field: string,
  named?: CorpusRow,
) {
  const [corpusId, ...others] = unique(documents.map(({ corpusId, context }) => context?.corpusId ?? corpusId));
  const corpus = named ?? (corpusId && others.length === 0 ? await services.reader.corpusById(corpusId) : undefined);
  const name =
    asked ??
    documents[0].context?.encoder ??
    corpus?.encoder ??
    defaultModelFor(documents.flatMap(languagesOf).concat(query ? detectQueryLanguage(query) : []));
  const { models } = services.encoder;
  const model = name === corpus?.encoder ? modelOfCorpus(models, corpus) : findModel(models, name, field);
  return { model, corpus: corpus?.encoder === model.name ? corpus : undefined };
}
