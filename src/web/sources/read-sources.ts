import { present, RequestError, request } from "../api/request.ts";
import { type DocumentInput, ReadCluster, type ReadClusterQuery, ReadDocument } from "../generated/operations.ts";
import { formatOf } from "./file-formats.ts";
import { nameOf } from "./names.ts";
import type { Source } from "./source.ts";

/** What fits the largest request, as base64. */
const LARGEST_FILE_MB = 24;

async function readDocument(name: string, document: DocumentInput, signal: AbortSignal): Promise<Source> {
  const { summarize } = await request(ReadDocument, { document }, signal);
  return { ...present(summarize).candidates.nodes[0].sentence.document, name };
}

export async function readPasted(text: string, signal: AbortSignal): Promise<Source> {
  return { ...(await readDocument(nameOf({}, text), { text }, signal)), isPasted: true };
}

export async function readFile(file: File, signal: AbortSignal): Promise<Source> {
  if (file.size > LARGEST_FILE_MB * 2 ** 20) {
    throw new RequestError(`a file may have at most ${LARGEST_FILE_MB} MB`, "LIMIT_EXCEEDED");
  }
  return readDocument(file.name, { base64: await base64Of(file), format: formatOf(file.name) }, signal);
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new RequestError("it is a folder, or cannot be opened", "BAD_USER_INPUT"));
    reader.readAsDataURL(file);
  });
}

export async function readCluster(corpus: string, key: string, signal: AbortSignal): Promise<Source[]> {
  const sources: Source[] = [];
  for (let after: string | null = null; ; ) {
    const reply: ReadClusterQuery = await request(ReadCluster, { corpus, key, after }, signal);
    const { nodes, pageInfo } = present(reply.corpus?.cluster).documents;
    sources.push(...nodes.map((document) => ({ ...document, name: nameOf(document, document.text) })));
    if (!pageInfo.hasNextPage) return sources;
    after = pageInfo.endCursor;
  }
}
