import { unique } from "../collections.ts";
import { type DocumentDraft, putDocuments } from "../store/put-documents.ts";
import { HASH_BYTES, hashSentence } from "../store/vectors.ts";
import { normalize } from "../text/normalize.ts";
import { SPLITTER_VERSION } from "../text/split-sentences.ts";
import { type Document, documentOf, normalizedTitle } from "./document.ts";
import { check, type DocumentInput, documentSchema, listOf, nameSchema } from "./input.ts";
import { keyOf, ownClusterKey, refuseKeyClashes } from "./keys.ts";
import { mapInSlices } from "./map-in-slices.ts";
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
  const split = await splitDocuments(services, inputs);
  const drafts: DocumentDraft[] = [];
  for (const [at, document] of split.entries())
    drafts.push(await draftOf(document, keyOf(inputs[at]), inputs[at].cluster));
  services.caller?.signal.throwIfAborted();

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

export async function draftOf(document: Document, key: string, cluster?: string | null): Promise<DocumentDraft> {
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
    spans: Array.from({ length: spans.length * 2 }, (_, at) => spans[at >> 1][at % 2 ? "end" : "start"]),
    splitterVersion: SPLITTER_VERSION,
    hashes: await hashesOf(document),
  };
}

/** Of all that may have a vector in the cache on the document's account. */
async function hashesOf(document: Document): Promise<Uint8Array> {
  const title = normalizedTitle(document);
  const hashes = Buffer.alloc((document.spans.length + (title ? 1 : 0)) * HASH_BYTES);
  const put = (text: string, at: number) => hashes.write(hashSentence(text), at * HASH_BYTES, "hex");
  await mapInSlices(document.spans, ({ start, end }, at) => put(normalize(document.text.slice(start, end)), at));
  if (title) put(title, document.spans.length);
  return hashes;
}
