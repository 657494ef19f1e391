import { ownClusterKey } from "../engine/corpus/keys.ts";
import { type Client, withClient } from "./client.ts";
import { jsonOf, printCsv } from "./csv.ts";
import { type Connection, PAGE_INFO, pageThrough } from "./page-through.ts";
import { printJson } from "./terminal.ts";

interface Exported {
  key: string;
  cluster: { key: string } | null;
  corpus: { encoder: { name: string } } | null;
  metadata: unknown;
  structure: { items: number[] | null } | null;
}

const COLUMNS = [
  "key",
  "cluster",
  "title",
  "language",
  "url",
  "publishedAt",
  "metadata",
  "text",
  "structure",
  "encoder",
];
// A page must fit one string, even if each document is as long as a file may be.
const QUERY = `query ($name: String!, $after: String) { corpus(name: $name) { documents(first: 20, after: $after) {
  nodes { key cluster { key } title language url publishedAt metadata text
    structure { headings pages items turns { start end speaker startTime endTime continues age } isWritten } corpus { encoder { name } } }
  ${PAGE_INFO} } } }`;

export function exportCorpus(name: string, { csv }: { csv?: boolean } = {}): Promise<void> {
  return withClient(async (client) => {
    if (csv) return printCsv(COLUMNS, withMetadataAsJson(recordsOf(client, name)));
    for await (const record of recordsOf(client, name)) await printJson(record);
  });
}

/** Each names the corpus's encoder, so that any part of an export can be added by itself. */
async function* recordsOf(client: Client, name: string) {
  const pageOf = (data: { corpus: { documents: Connection<Exported> } }) => data.corpus.documents;
  for await (const { cluster, corpus, structure, ...document } of pageThrough(client, QUERY, { name }, pageOf)) {
    yield {
      cluster: cluster?.key === ownClusterKey(document.key) ? undefined : cluster?.key,
      ...document,
      structure: structure ? { ...structure, items: structure.items ?? undefined } : undefined,
      encoder: corpus?.encoder.name,
    };
  }
}

/** Metadata may be a string, which must not be taken for the JSON itself. */
async function* withMetadataAsJson(records: AsyncIterable<{ metadata: unknown }>) {
  for await (const { metadata, ...record } of records)
    yield { ...record, metadata: metadata === null ? null : jsonOf(metadata) };
}
