import { type Client, withClient } from "./client.ts";
import { printCsv } from "./csv.ts";
import { type Connection, PAGE_INFO, pageThrough } from "./page-through.ts";
import { notify, printJson } from "./terminal.ts";

interface Exported {
  sentences: { sentence: { index: number; start: number; end: number; page: number | null } | null }[];
}

const COLUMNS = ["cluster", "text", "stale", "method", "encoder", "createdAt", "notes", "sentences"];
const QUERY = `query ($name: String!, $after: String) { corpus(name: $name) { summaries(first: 200, after: $after) {
  nodes { cluster: key stale text method encoder createdAt notes { code message }
    sentences { text document { key title url publishedAt } sentence { index start end page } } }
  ${PAGE_INFO} } } }`;

export function exportSummaries(name: string, { csv }: { csv?: boolean } = {}): Promise<void> {
  return withClient(async (client) => {
    if (csv) return printCsv(COLUMNS, recordsOf(client, name));
    for await (const record of recordsOf(client, name)) await printJson(record);
  });
}

async function* recordsOf(client: Client, name: string) {
  const pageOf = (data: { corpus: { summaries: Connection<Exported> } }) => data.corpus.summaries;
  let count = 0;
  for await (const summary of pageThrough(client, QUERY, { name }, pageOf)) {
    yield { ...summary, sentences: summary.sentences.map(({ sentence, ...quoted }) => ({ ...quoted, ...sentence })) };
    count++;
  }
  if (count === 0) notify("The corpus has no stored summaries. The mutation corpusSummarize makes them.");
}
