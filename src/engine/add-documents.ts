import { unique } from "../collections.ts";
import { type DocumentDraft, putDocuments } from "../store/put-documents.ts";
import { hashSentence } from "../store/vectors.ts";
import { SPLITTER_VERSION } from "../text/split-sentences.ts";
import { type Document, documentOf, encodedTexts } from "./document.ts";
import { check, type DocumentInput, documentSchema, listOf, nameSchema } from "./input.ts";
import { keyOf, ownClusterKey, refuseKeyClashes } from "./keys.ts";
import { MULTILINGUAL_MODEL } from "./models.ts";
import type { Services } from "./services.ts";
import { settle } from "./settle.ts";
import { splitDocuments } from "./split-documents.ts";

const documentsSchema = listOf(documentSchema);

/** Stores the documents, all or none, and then waits for their clusters' statistics. */
export async function addDocuments(services: Services, corpusName: string, unchecked: DocumentInput[]) {
  const name = check(nameSchema, corpusName, "corpus");
  const inputs = check(documentsSchema, unchecked, "documents");
  refuseKeyClashes(inputs, (at) => `documents[${at}].key`);
  const split = await splitDocuments(services.tasks, inputs);
  const drafts = split.map((document, at) => draftOf(document, keyOf(inputs[at]), inputs[at].cluster));

  // A corpus cannot know which languages it will be given later.
  const stored = await putDocuments(services.prisma, name, MULTILINGUAL_MODEL, [
    ...new Map(drafts.map((draft) => [draft.key, draft])).values(),
  ]);
  // A sentence that is only left in memory would not be written to the database again.
  await services.forgetRemoved();
  await settle(services, stored.corpus);

  const byKey = new Map(stored.documents.map((row) => [row.key, documentOf(row)]));
  const clusterIds = unique(stored.documents.map(({ clusterId }) => clusterId));
  const clusters = await Promise.all(clusterIds.map(services.reader.clusterById));
  return {
    corpus: (await services.reader.corpusById(stored.corpus.id)) ?? stored.corpus,
    documents: drafts.flatMap(({ key }) => byKey.get(key) ?? []),
    clusters: clusters.filter((cluster) => cluster !== undefined),
  };
}

export function draftOf(document: Document, key: string, cluster?: string | null): DocumentDraft {
  const { text, language, spans, title = null, url = null, publishedAt = null, metadata = null } = document;
  return {
    key,
    clusterKey: cluster ?? ownClusterKey(key),
    title,
    text,
    language,
    url,
    publishedAt,
    metadata: metadata === null ? null : JSON.stringify(metadata),
    structure: document.structure ? JSON.stringify(document.structure) : null,
    spans: spans.flatMap(({ start, end }) => [start, end]),
    splitterVersion: SPLITTER_VERSION,
    hashes: unique(encodedTexts(document)).map(hashSentence),
  };
}
