// The steps of a request up to the selection, for callers that run the methods themselves, many times over.
import type { Encoder, EncoderModel } from "../encoder/encoder.ts";
import type { Vector } from "../lib/math.ts";
import type { Source } from "../summarize/analysis/source.ts";
import { embedSource } from "./encoding/embed.ts";
import { check, type DocumentInput, documentSchema, listOf } from "./input.ts";
import { NO_MEMORY } from "./memory.ts";
import type { SummaryServices } from "./services.ts";
import { loadSource } from "./source.ts";
import { splitPassages } from "./split.ts";

export type Steps = ReturnType<typeof createSteps>;

export function createSteps(services: SummaryServices, encoder: () => Promise<Encoder>) {
  const embedWith = (model: EncoderModel) => async (texts: string[]) => (await services.vectors()).embed(model, texts);
  return {
    /** The documents, split. Nothing is encoded. */
    async split(unchecked: DocumentInput[]): Promise<Source> {
      const documents = await splitPassages(services, check(listOf(documentSchema), unchecked, "documents"), NO_MEMORY);
      return (await loadSource(documents, NO_MEMORY)).source;
    },

    /** The vectors of normalized texts, through the cache. */
    embed: async (model: EncoderModel, texts: string[]): Promise<Vector[]> =>
      (await embedWith(model)(texts)).embeddings.map(({ vector }) => vector),

    /** The source with the vectors of its sentences, its titles and the query. */
    encode: async (model: EncoderModel, source: Source, query?: string): Promise<Source> =>
      (await embedSource(source, embedWith(model), { titles: true, query })).source,

    /** The milliseconds that a loaded model takes over the texts, with no cache. */
    async timeEncoding({ name }: EncoderModel, texts: string[]): Promise<number> {
      const opened = await encoder();
      await opened.encode(name, texts.slice(0, 1));
      const started = performance.now();
      await opened.encode(name, texts);
      return performance.now() - started;
    },
  };
}
