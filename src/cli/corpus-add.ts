import { refuseKeyClashes } from "../engine/corpus/keys.ts";
import { unique } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import { CORPUS_FORMATS } from "../text/formats/formats.ts";
import { batchesToAdd } from "./add-batches.ts";
import { type Client, withClient } from "./client.ts";
import { type Entry, type ReadingFlags, readEntries } from "./corpus-entries.ts";
import { restate } from "./field-names.ts";
import { listFiles } from "./files.ts";
import { createProgressBar, notify, print } from "./terminal.ts";

const ENCODER = "query ($name: String!) { corpus(name: $name) { encoder { name } } }";
const CREATE = "mutation ($name: String!, $encoder: String!) { corpusCreate(name: $name, encoder: $encoder) { name } }";
const ADD = `mutation ($name: String!, $documents: [DocumentInput!]!) {
  documentsAdd(corpus: $name, documents: $documents) { corpus { pendingClusters documents { totalCount } } }
}`;

type Totals = { pendingClusters: number; documents: { totalCount: number } };

export async function addToCorpus(name: string, paths: string[], flags: ReadingFlags & { encoder?: string }) {
  // Everything is read and checked first, so that one bad file stores nothing.
  const entries = await readEntries(await listFiles(paths, CORPUS_FORMATS), flags);
  refuseKeyClashes(
    entries.map(({ document }) => document),
    (at) => entries[at].name,
  );

  await withClient(async (client) => {
    const encoder = flags.encoder ?? (await exportedEncoder(client, name, entries));
    if (encoder) await client(CREATE, { name, encoder });
    const batches = batchesToAdd(entries);
    const draw = createProgressBar();
    let added = 0;
    let totals: Totals | undefined;
    for (const batch of batches) {
      const documents = batch.map(({ document }) => ({
        ...document,
        publishedAt: document.publishedAt?.toISOString(),
      }));
      const reply = await client<{ documentsAdd: { corpus: Totals } }>(ADD, { name, documents }).catch((error) =>
        restate(
          error,
          batch.map((entry) => entry.name),
        ),
      );
      totals = reply.documentsAdd.corpus;
      added += batch.length;
      if (batches.length > 1) draw("Adding", added / entries.length, `${added}/${entries.length}`);
    }
    await print(`Added ${added} to ${name}, which now holds ${totals?.documents.totalCount}.`);
    if (totals?.pendingClusters)
      notify(`Note: ${totals.pendingClusters} of its clusters are not in its parameters yet.`);
  });
}

/** The encoder that an export names, if the corpus is new. One that exists keeps its own. */
async function exportedEncoder(client: Client, name: string, entries: Entry[]): Promise<string | undefined> {
  const named = unique(entries.flatMap(({ encoder }) => encoder ?? []));
  if (named.length === 0) return undefined;
  const found = await client<{ corpus: { encoder: { name: string } } }>(ENCODER, { name }).catch((error) => {
    if (error.code !== "NOT_FOUND") throw error;
  });
  if (found) {
    const own = found.corpus.encoder.name;
    if (named.some((encoder) => encoder !== own)) notify(`Note: ${name} keeps its own encoder, ${own}.`);
    return undefined;
  }
  if (named.length === 1) return named[0];
  throw new GistqlError("BAD_USER_INPUT", `is needed, since the files name ${named.join(" and ")}`, "--encoder");
}
