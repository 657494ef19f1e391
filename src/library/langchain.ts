// The entry point gistql/langchain, the only one that needs @langchain/core.
import { Document, type DocumentInterface } from "@langchain/core/documents";
import { BaseDocumentCompressor } from "@langchain/core/retrievers/document_compressors";
import { hasWords } from "../text/words.ts";
import type { Engine, SummarizeInput, SummaryOptions } from "./types.ts";

/** A summary's options, but for those that belong to one question and its documents. */
export interface GistqlCompressorFields
  extends Omit<SummaryOptions, "query" | "pin" | "exclude">,
    Pick<SummarizeInput, "cache"> {
  /** From `createEngine`. It stays yours to close. */
  engine: Pick<Engine, "summarize">;
}

/** Cuts retrieved documents down to the sentences that bear on the query, within one budget for them all. */
export class GistqlCompressor extends BaseDocumentCompressor {
  readonly #fields: GistqlCompressorFields;

  constructor(fields: GistqlCompressorFields) {
    super();
    if (!fields?.engine?.summarize) throw new TypeError("GistqlCompressor needs { engine }, from createEngine.");
    this.#fields = fields;
  }

  /** A document with no pick is left out. The others keep their id and metadata, and gain `relevanceScore` and `gistql`. */
  override async compressDocuments(retrieved: DocumentInterface[], query: string): Promise<DocumentInterface[]> {
    const { engine, cache, strict = true, ...options } = this.#fields;
    // A retriever may find nothing, which is no error.
    if (!retrieved.some(({ pageContent }) => hasWords(pageContent))) return [];
    const documents = retrieved.map(({ pageContent, metadata }) => ({
      text: storable(pageContent),
      title: typeof metadata?.title === "string" ? storable(metadata.title) : undefined,
    }));
    const { passages, notes } = await engine.summarize({ documents, cache, options: { ...options, strict, query } });
    return passages.map(({ documentIndex, text, relevance, sentences }) => {
      const { id, metadata } = retrieved[documentIndex];
      const gistql = { spans: sentences.map(({ start, end }) => ({ start, end })), notes };
      return new Document({ id, pageContent: text, metadata: { ...metadata, relevanceScore: relevance, gistql } });
    });
  }
}

/** A splitter may cut a surrogate pair in two, and a PDF's loader leaves NULs. The offsets stay as they are. */
function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", " ");
}
