import { z } from "zod";
import type * as inner from "../engine/index.ts";
import type { Citation, Document, OffsetUnit, Sentence, StoredDocument } from "./types/documents.ts";

export const offsetsSchema = z.enum(["UTF16", "CODE_POINT", "UTF8"]);

export function citationOf({ id, key, title, url, publishedAt }: inner.Document): Citation {
  return { id: id ?? null, key: key ?? null, title: title ?? null, url: url ?? null, publishedAt: publishedAt ?? null };
}

export function plainDocument(document: inner.Document): Document {
  const { text, language, metadata = null, structure = null } = document;
  return { ...citationOf(document), language, metadata, structure, text };
}

export async function storedDocument({ find }: inner.Engine, document: inner.Document): Promise<StoredDocument> {
  const { corpusId, clusterId } = document as Required<inner.Document>;
  const [corpus, cluster] = await Promise.all([find.corpusById(corpusId), find.clusterById(clusterId)]);
  return { corpus: corpus?.name ?? null, cluster: cluster?.key ?? null, ...plainDocument(document) } as StoredDocument;
}

export function plainSentence(sentence: inner.Sentence, offsets?: OffsetUnit): Sentence {
  const { index, text, words, page = null, section = null } = sentence;
  const { start, end } = sentence.span(offsets);
  return { index, text, start, end, words, page, section };
}
