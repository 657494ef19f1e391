import type { EncoderModel } from "../encoder/encoder.ts";
import { lazy, unique } from "../lib/collections.ts";

import type { CorpusRow } from "../store/rows.ts";
import type { Source } from "../summarize/analysis/source.ts";
import { type Document, Sentence } from "./document.ts";
import { unreadLanguageOf } from "./encoding/languages.ts";
import type { CacheMode, Embedded } from "./encoding/vector-cache.ts";
import type { SummaryServices } from "./services.ts";
import type { RunTask } from "./threads/task-runner.ts";

/** Where a text's embedding will be. */
interface Place {
  embedding: Promise<Embedded>;
  at: number;
}

/** The documents that are summarized together, with the model and corpus that apply. Its summaries share its vectors. */
export class Subject {
  /** These are by a sentence's index in the cluster. A document's index counts the blank ones, which `source` lacks. */
  readonly texts: string[];
  readonly sentences: Sentence[];
  readonly documentIndices: number[];
  /** Runs a task for as long as the caller waits. */
  readonly run: RunTask;
  readonly #embeddings = new Map<string, Place>();

  constructor(
    readonly services: SummaryServices,
    readonly documents: Document[],
    readonly source: Source,
    readonly model: EncoderModel,
    readonly cache: CacheMode,
    readonly corpus?: CorpusRow,
  ) {
    this.run = services.tasks.until(services.caller?.signal);
    this.texts = this.source.documents.flatMap(({ sentences }) => sentences);
    this.sentences = documents.flatMap((document) => document.spans.map((_, index) => new Sentence(document, index)));
    this.documentIndices = documents.flatMap(({ spans }, documentIndex) => spans.map(() => documentIndex));
  }

  /** The first document that the model cannot read, if there is one. */
  readonly unreadDocument = lazy(() => {
    for (const [documentIndex, document] of this.documents.entries()) {
      const language = unreadLanguageOf(this.model, document);
      if (language) return { documentIndex, language };
    }
    return undefined;
  });

  /** The texts' embeddings. One that an earlier summary of the subject asked for counts as cached. */
  async embed(texts: string[]): Promise<Embedded> {
    const distinct = unique(texts);
    const novel = distinct.filter((text) => !this.#embeddings.has(text));
    const embedding = this.services.vectors.embed(this.model, novel, this.cache, this.services.caller?.signal);
    for (const [at, text] of novel.entries()) this.#embeddings.set(text, { embedding, at });
    const places = texts.map((text) => this.#embeddings.get(text) as Place);
    const batches = unique([embedding, ...places.map((place) => place.embedding)]);
    const results = await Promise.all(batches);
    const { encoded } = results[0];
    return {
      embeddings: places.map((place) => results[batches.indexOf(place.embedding)].embeddings[place.at]),
      encoded,
      cached: distinct.length - encoded,
    };
  }
}
