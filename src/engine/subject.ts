import type { EncoderModel } from "../encoder/encoder.ts";
import { GistqlError } from "../errors.ts";
import type { CorpusRow } from "../store/rows.ts";
import type { Source } from "../summarize/cluster.ts";
import { normalize } from "../text/normalize.ts";
import { type Document, normalizedSentences, Sentence } from "./document.ts";
import type { Services } from "./services.ts";
import type { CacheMode, Embedded } from "./vector-cache.ts";

const MOST_SENTENCES = 50_000;

/** The documents that are summarized together, with the model and corpus that apply. Its summaries share its vectors. */
export class Subject {
  readonly source: Source;
  /** The rest are by a sentence's index in the cluster. */
  readonly texts: string[];
  readonly sentences: Sentence[];
  readonly documentIndices: number[];
  #embedding?: Promise<Embedded>;

  constructor(
    readonly services: Services,
    documents: Document[],
    readonly model: EncoderModel,
    readonly cache: CacheMode,
    readonly corpus?: CorpusRow,
  ) {
    const count = documents.reduce((total, { spans }) => total + spans.length, 0);
    if (count > MOST_SENTENCES) {
      throw new GistqlError(
        "LIMIT_EXCEEDED",
        `a cluster may have ${MOST_SENTENCES} sentences, and this has ${count}`,
        "documents",
      );
    }
    this.source = {
      documents: documents.map((document) => ({
        title: normalize(document.title ?? ""),
        language: document.language,
        sentences: normalizedSentences(document),
      })),
    };
    this.texts = this.source.documents.flatMap(({ sentences }) => sentences);
    this.sentences = documents.flatMap((document) => document.spans.map((_, index) => new Sentence(document, index)));
    this.documentIndices = documents.flatMap(({ spans }, documentIndex) => spans.map(() => documentIndex));
  }

  async embed(): Promise<Embedded> {
    if (!this.#embedding) {
      this.#embedding = this.services.vectors.embed(this.model, this.texts, this.cache);
      return this.#embedding;
    }
    const { embeddings, encoded, cached } = await this.#embedding;
    return { embeddings, encoded: 0, cached: cached + encoded };
  }
}
