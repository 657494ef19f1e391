import { resolve } from "node:path";
import type { z } from "zod";
import { check, documentSchema, instantSchema } from "../engine/input.ts";
import { refuseKeyClashes } from "../engine/keys.ts";
import { withClient } from "./client.ts";
import { restate } from "./field-names.ts";
import { listFiles, readJsonLines, readText, STANDARD_INPUT } from "./files.ts";
import { createProgressBar, notify, print } from "./terminal.ts";

interface Entry {
  /** The file, or the line of one. */
  name: string;
  document: z.output<typeof lineSchema>;
}

const BATCH = { documents: 50, characters: 2_000_000 };
const lineSchema = documentSchema.extend({ publishedAt: instantSchema.nullish() });

const CREATE = "mutation ($name: String!, $encoder: String!) { corpusCreate(name: $name, encoder: $encoder) { name } }";
const ADD = `mutation ($name: String!, $documents: [DocumentInput!]!) {
  documentsAdd(corpus: $name, documents: $documents) { corpus { pendingClusters documents { totalCount } } }
}`;

type Totals = { pendingClusters: number; documents: { totalCount: number } };

export async function addToCorpus(
  name: string,
  paths: string[],
  { cluster, encoder }: { cluster?: string; encoder?: string },
) {
  // Everything is read and checked first, so that one bad file stores nothing.
  const entries: Entry[] = [];
  for (const path of await listFiles(paths)) {
    for (const entry of await readEntries(path, cluster)) entries.push(entry);
  }
  refuseKeyClashes(
    entries.map(({ document }) => document),
    (at) => entries[at].name,
  );

  await withClient(async (client) => {
    if (encoder) await client(CREATE, { name, encoder });
    const batches = batchesOf(entries);
    const draw = createProgressBar();
    let added = 0;
    let totals: Totals | undefined;
    for (const batch of batches) {
      const variables = { name, documents: batch.map(({ document }) => document) };
      const reply = await client<{ documentsAdd: { corpus: Totals } }>(ADD, variables).catch((error) =>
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

async function readEntries(path: string, cluster?: string): Promise<Entry[]> {
  if (path !== STANDARD_INPUT && !/\.(jsonl?|ndjson)$/i.test(path)) {
    // The whole path is the key: adding an edited file again replaces it, and a namesake elsewhere does not.
    return [entryOf(path, { text: await readText(path), cluster, key: resolve(path) })];
  }
  const entries = (await readJsonLines(path)).map(({ name, value }) => entryOf(name, value));
  return entries.map(({ name, document }) => ({
    name,
    document: { ...document, cluster: document.cluster ?? cluster },
  }));
}

function entryOf(name: string, value: unknown): Entry {
  try {
    return { name, document: check(lineSchema, value, "documents[0]") };
  } catch (error) {
    restate(error, [name]);
  }
}

function batchesOf(entries: Entry[]): Entry[][] {
  const batches: Entry[][] = [];
  let characters = Infinity;
  for (const entry of entries) {
    characters += entry.document.text.length;
    if (characters > BATCH.characters || batches[batches.length - 1].length === BATCH.documents) {
      batches.push([]);
      characters = entry.document.text.length;
    }
    batches[batches.length - 1].push(entry);
  }
  return batches;
}
