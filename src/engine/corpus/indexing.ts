// Making documents findable. A new one is indexed as it is stored; one from before the index was, on first need.
import { range } from "../../lib/collections.ts";
import { mapInSlices } from "../../lib/yielding.ts";
import { lockCorpus } from "../../store/corpora.ts";
import { chunkOf, indexLate, nextUnindexed } from "../../store/search/chunks.ts";
import { normalize } from "../../text/normalize.ts";
import { termsOf } from "../../text/terms.ts";
import { readSentence } from "../../text/turns/turns.ts";
import { type Document, documentOf } from "../document.ts";
import type { Services } from "../services.ts";

/** About a paragraph. A long document would otherwise match every question. */
const TERMS_IN_CHUNK = 80;
/** Each chunk repeats them. */
const MAX_TITLE_TERMS = 20;

export async function chunksOf(document: Document): Promise<string[]> {
  const { spans, language, title } = document;
  const ofTitle = termsOf(normalize(title ?? ""), language).slice(0, MAX_TITLE_TERMS);
  const run: string[] = [];
  const chunks: string[] = [];
  await mapInSlices(spans, (span) => {
    for (const term of termsOf(readSentence(document, span), language)) run.push(term);
    if (run.length < TERMS_IN_CHUNK) return;
    const terms = run.splice(0);
    // A sentence is cut only if it would fill several chunks.
    const count = Math.floor(terms.length / TERMS_IN_CHUNK);
    const size = Math.ceil(terms.length / count);
    for (const at of range(count)) chunks.push(chunkOf(terms.slice(at * size, (at + 1) * size), ofTitle));
  });
  return run.length > 0 || chunks.length === 0 ? [...chunks, chunkOf(run, ofTitle)] : chunks;
}

/** Indexes a batch of the documents that are waiting, in a corpus or in some of its clusters. False if none was. */
export async function indexSome({ prisma }: Services, corpusId: string, clusterIds?: string[]): Promise<boolean> {
  const documents: { id: string; chunks: string[] }[] = [];
  for (const row of await nextUnindexed(prisma, corpusId, clusterIds))
    documents.push({ id: row.id, chunks: await chunksOf(documentOf(row)) });
  if (documents.length === 0) return false;
  await prisma.$transaction(async (tx) => (await lockCorpus(tx, corpusId)) && indexLate(tx, corpusId, documents));
  return true;
}
