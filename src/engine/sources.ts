// For callers that run the methods themselves, many times over, on exactly what a summary would be made from.
import type { EncoderModel } from "../encoder/encoder.ts";
import type { Vector } from "../lib/math.ts";
import { type Source, titlesOf } from "../summarize/analysis/source.ts";
import { vectorsOf } from "./encoding/vector-cache.ts";
import { check, type DocumentInput, documentSchema, listOf } from "./input.ts";
import type { Services } from "./services.ts";
import { sourceOf } from "./source-of.ts";
import { splitDocuments } from "./split-documents.ts";

export type Sources = ReturnType<typeof createSources>;

export function createSources(services: Services) {
  const { encoder } = services;
  /** The vectors of normalized texts, through the cache. */
  const embed = async (model: EncoderModel, texts: string[]): Promise<Vector[]> =>
    vectorsOf(await services.vectors.embed(model, texts, "READ_WRITE"));
  return {
    /** The documents, split. Nothing is encoded. */
    split: async (unchecked: DocumentInput[]): Promise<Source> =>
      sourceOf(await splitDocuments(services, check(listOf(documentSchema), unchecked, "documents"))),

    embed,

    /** The source with its sentences' and titles' vectors. */
    async encode(model: EncoderModel, source: Source): Promise<Source> {
      const texts = [source.documents.flatMap(({ sentences }) => sentences), titlesOf(source.documents)];
      const [vectors, titleVectors] = await Promise.all(texts.map((some) => embed(model, some)));
      return { ...source, vectors, titleVectors };
    },

    /** The milliseconds that a loaded model takes over the texts, with no cache. */
    async timeEncoding(model: EncoderModel, texts: string[]): Promise<number> {
      await encoder.encode(model.name, texts.slice(0, 1));
      const started = performance.now();
      await encoder.encode(model.name, texts);
      return performance.now() - started;
    },
  };
}
