import { isBlankRefusal } from "../engine/input.ts";
import { GistqlError } from "../lib/errors.ts";
import type { DocumentInput, Format, SummarizeInput, SummaryOptions } from "../library/index.ts";
import { exitCodeOf } from "./exit-codes.ts";
import { restate } from "./field-names.ts";
import { listFiles, nameOfFile, readDocumentFile, STANDARD_INPUT } from "./files.ts";
import { reviewText } from "./review-text.ts";
import { type Reply, withSummarizer } from "./summarizer.ts";
import { notify, print, printJson } from "./terminal.ts";

export interface SummarizeFlags extends SummaryOptions {
  corpus?: string;
  cache: boolean;
  format?: Format;
  explain?: boolean;
  explainIn?: string;
  review?: boolean;
  each?: boolean;
  json?: boolean;
}

export async function summarizeFiles(
  paths: string[],
  {
    corpus,
    cache,
    format,
    explainIn: language,
    explain = language !== undefined,
    review = false,
    each,
    json = false,
    ...options
  }: SummarizeFlags,
): Promise<void> {
  if (paths.length === 0 && process.stdin.isTTY)
    throw new GistqlError("BAD_USER_INPUT", "Name a file, or pipe text in.");
  const files: { name: string; document: DocumentInput }[] = [];
  for (const path of await listFiles(paths.length > 0 ? paths : [STANDARD_INPUT])) {
    files.push({ name: nameOfFile(path), document: await readDocumentFile(path, format) });
  }

  const blank: string[] = [];
  /** Under --each a blank file is a cluster by itself. It must not stop the others, if there are any with words. */
  const passOverBlank = (error: unknown, names: string[]) => {
    if (!each || !isBlankRefusal(error) || blank.length === files.length - 1) restate(error, names);
    blank.push(names[0]);
  };
  await withSummarizer(async (summarize) => {
    for (const cluster of each ? files.map((file) => [file]) : [files]) {
      const names = cluster.map(({ name }) => name);
      const documents = cluster.map(({ document }) => document);
      const input: SummarizeInput = { documents, corpus, options, cache: cache ? "READ_WRITE" : "NONE" };
      const reply = await summarize({ input, json, explain, review, language }).catch((error) =>
        passOverBlank(error, names),
      );
      if (!reply) continue;
      if (json) await printJson({ files: names, ...reply }, each ? undefined : 2);
      else await printSummary(reply, names, each);
      const failure = reply.rationale?.reviewError;
      if (!failure) continue;
      notify(`gistql: no review${each ? ` of ${names[0]}` : ""}: ${failure.message}`);
      process.exitCode = exitCodeOf(new GistqlError(failure.code, failure.message));
    }
  });
  for (const name of blank) notify(`Note: ${name} holds no words, and was passed over.`);
}

async function printSummary({ text, notes, rationale }: Reply, names: string[], isOneOfMany?: boolean): Promise<void> {
  const lines = isOneOfMany ? [`==> ${names[0]} <==`, text] : [text];
  const { text: reasons, review, baseline } = rationale ?? {};
  if (reasons) lines.push("", reasons);
  if (reasons && names.length > 1) lines.push("", ...names.map((name, at) => `Document ${at + 1}: ${name}`));
  if (review && baseline) lines.push("", reviewText(review, baseline.text));
  await print([...lines, ...(isOneOfMany ? [""] : [])].join("\n"));
  for (const { message } of [...notes, ...(review?.notes ?? [])]) notify(`Note: ${withFileName(message, names)}`);
}

function withFileName(note: string, names: string[]): string {
  return note.replace(/^Document (\d+)\b/, (_, number) => names[number - 1]);
}
