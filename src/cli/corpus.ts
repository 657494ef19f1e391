import { ownClusterKey } from "../engine/corpus/keys.ts";
import { type Client, withClient } from "./client.ts";
import { jsonOf, printCsv } from "./csv.ts";
import { type Connection, PAGE_INFO, pageThrough } from "./page-through.ts";
import { notify, print, printJson } from "./terminal.ts";

interface CorpusFacts {
  name: string;
  encoder: { name: string };
  revision: number;
  pendingClusters: number;
  documents: { totalCount: number };
  clusters: { totalCount: number };
  parameters: { beta: number; gamma: number; lambda: number; clusters: number };
}

const FACTS = `name encoder { name } revision pendingClusters documents { totalCount } clusters { totalCount }
  parameters { beta gamma lambda source clusters statistics { leadRatio firstThirdShare poolSimilarity } }`;

export function listCorpora({ json }: { json?: boolean }): Promise<void> {
  const query = `query ($after: String) { corpora(after: $after) { nodes { ${FACTS} } ${PAGE_INFO} } }`;
  return withClient(async (client) => {
    for await (const corpus of pageThrough(
      client,
      query,
      {},
      (data: { corpora: Connection<CorpusFacts> }) => data.corpora,
    )) {
      await (json
        ? printJson(corpus)
        : print([corpus.name, corpus.documents.totalCount, corpus.encoder.name].join("\t")));
    }
  });
}

export function showCorpus(name: string, { json }: { json?: boolean }): Promise<void> {
  return withClient(async (client) => {
    const { corpus } = await client<{ corpus: CorpusFacts }>(
      `query ($name: String!) { corpus(name: $name) { ${FACTS} } }`,
      { name },
    );
    if (json) return printJson(corpus, 2);
    const { beta, gamma, lambda, clusters } = corpus.parameters;
    const rows = {
      name: corpus.name,
      encoder: corpus.encoder.name,
      revision: corpus.revision,
      documents: corpus.documents.totalCount,
      clusters: `${corpus.clusters.totalCount} (${clusters} in the parameters, ${corpus.pendingClusters} pending)`,
      beta: `${beta.toFixed(3)}  how much an early position counts`,
      gamma: `${gamma.toFixed(3)}  how much agreement with other sentences counts`,
      lambda: `${lambda.toFixed(3)}  how much a repeat is penalized`,
    };
    await print(
      Object.entries(rows)
        .map(([label, value]) => label.padEnd(11) + value)
        .join("\n"),
    );
  });
}

export function deleteCorpus(name: string): Promise<void> {
  return withClient(async (client) => {
    const mutation = "mutation ($name: String!) { corpusDelete(name: $name) { deleted } }";
    const { deleted } = (await client<{ corpusDelete: { deleted: number } }>(mutation, { name })).corpusDelete;
    await print(`Deleted ${name} and its ${deleted} document${deleted === 1 ? "" : "s"}.`);
  });
}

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
  nodes { key cluster { key } title language url publishedAt metadata text structure { headings pages items } corpus { encoder { name } } }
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

interface ExportedSummary {
  sentences: { sentence: { index: number; start: number; end: number; page: number | null } | null }[];
}

const SUMMARY_COLUMNS = ["cluster", "text", "stale", "method", "encoder", "createdAt", "notes", "sentences"];
const SUMMARY_QUERY = `query ($name: String!, $after: String) { corpus(name: $name) { summaries(first: 200, after: $after) {
  nodes { cluster: key stale text method encoder createdAt notes { code message }
    sentences { text document { key title url publishedAt } sentence { index start end page } } }
  ${PAGE_INFO} } } }`;

export function exportSummaries(name: string, { csv }: { csv?: boolean } = {}): Promise<void> {
  return withClient(async (client) => {
    if (csv) return printCsv(SUMMARY_COLUMNS, summariesOf(client, name));
    for await (const record of summariesOf(client, name)) await printJson(record);
  });
}

async function* summariesOf(client: Client, name: string) {
  const pageOf = (data: { corpus: { summaries: Connection<ExportedSummary> } }) => data.corpus.summaries;
  let count = 0;
  for await (const summary of pageThrough(client, SUMMARY_QUERY, { name }, pageOf)) {
    yield { ...summary, sentences: summary.sentences.map(({ sentence, ...quoted }) => ({ ...quoted, ...sentence })) };
    count++;
  }
  if (count === 0) notify("The corpus has no stored summaries. The mutation corpusSummarize makes them.");
}
