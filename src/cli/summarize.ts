import { isBlankRefusal } from "../engine/input.ts";
import { findServer } from "../engine/running-server.ts";
import { readSettings, type Settings } from "../engine/settings.ts";
import { GistqlError } from "../lib/errors.ts";
import type {
  DocumentInput,
  Engine,
  Format,
  Rationale,
  Review,
  Reviewed,
  SummarizeInput,
  Summary,
  SummaryOptions,
} from "../library/index.ts";
import { exitCodeOf, restate } from "./errors.ts";
import { listFiles, nameOfFile, readDocumentFile, STANDARD_INPUT } from "./files.ts";
import { notify, print, printJson, terminalObservers } from "./terminal.ts";
import { errorOf, throughSocket } from "./transport.ts";

interface SummarizeFlags extends SummaryOptions {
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

type Order = { input: SummarizeInput; json: boolean; explain: boolean; review: boolean; language?: string };

interface Reply {
  text: string;
  notes: { message: string }[];
  /** Its text is for --explain, and the rest for --review. */
  rationale?: {
    text?: string;
    baseline?: { text: string };
    review?: ShownReview | null;
    reviewError?: Reviewed["reviewError"];
  };
}

const QUERY = `query ($input: SummarizeInput!, $json: Boolean!, $explain: Boolean!, $review: Boolean!, $language: String) {
  summarize(input: $input) {
    text
    notes { code message }
    ... @include(if: $json) {
      method
      encoder { name }
      parameters { beta gamma lambda source clusters }
      sentences {
        documentIndex
        text
        sentence { index text start end page section }
        score
        ... @include(if: $explain) { contributions { feature value weight contribution } reason { code text(language: $language) } }
      }
      usage { encoded cached milliseconds }
    }
    rationale(language: $language) @include(if: $explain) { text coverage baselineCoverage }
    rationale(language: $language) @include(if: $review) {
      baseline { text }
      review {
        reasoning verdict model cached
        notes { code message }
        citations { number documentIndex sentence { index text } }
      }
    }
  }
}`;

/**
 * Summaries come from the server that holds the embedded database, or else from the library. Unlike the other commands
 * this one builds no schema of its own, which would take longer than most summaries do.
 */
async function withSummarizer(work: (summarize: (order: Order) => Promise<Reply>) => Promise<void>) {
  const settings = readSettings();
  let socket = await findServer(settings);
  let engine: Engine | undefined;

  async function summarize(order: Order): Promise<Reply> {
    if (socket) return askServer(socket, order);
    engine ??= await openLibrary(settings);
    try {
      const { input, json, explain, review, language } = order;
      const details = { rationale: explain, reasons: json && explain, review, language };
      return replyOf(await engine.summarize(input, details), order);
    } catch (error) {
      // A server that was still starting may have taken the database.
      socket = await findServer(settings);
      if (socket) return summarize(order);
      throw error;
    }
  }

  try {
    await work(summarize);
  } finally {
    await engine?.close();
  }
}

/** A review's failure becomes part of the reply, as in the library. */
async function askServer(socket: string, order: Order): Promise<Reply> {
  const { data, errors: [error] = [] } = await throughSocket(socket)(QUERY, order);
  if (error && error.path?.at(-1) !== "review") throw errorOf(error);
  const reply = data?.summarize as Reply;
  if (!order.review) return reply;
  const reviewError = error ? pick(errorOf(error), "code", "message") : null;
  return { ...reply, rationale: { ...reply.rationale, reviewError } };
}

async function openLibrary(settings: Settings): Promise<Engine> {
  return (await import("../library/engine.ts")).engineWith(settings, terminalObservers());
}

/** What the server would have answered to QUERY. */
function replyOf(summary: Summary, { json, explain, review }: Order): Reply {
  const { text, notes, method, encoder, parameters, sentences, usage, rationale } = summary;
  return {
    text,
    notes,
    ...(json && {
      method,
      encoder: encoder && { name: encoder },
      parameters: parameters && pick(parameters, "beta", "gamma", "lambda", "source", "clusters"),
      sentences: sentences.map(({ documentIndex, summaryText, score, contributions, reason, ...sentence }) => ({
        documentIndex,
        text: summaryText,
        sentence: pick(sentence, "index", "text", "start", "end", "page", "section"),
        score,
        ...(reason && { contributions, reason: pick(reason, "code", "text") }),
      })),
      usage,
    }),
    ...(rationale && {
      rationale: {
        ...(explain && pick(rationale, "text", "coverage", "baselineCoverage")),
        ...(review && reviewIn(rationale)),
      },
    }),
  };
}

function reviewIn({ baseline, review = null, reviewError }: Rationale): Reply["rationale"] {
  const citations = (review?.citations ?? []).map(({ number, sentence }) => ({
    number,
    documentIndex: sentence.documentIndex,
    sentence: pick(sentence, "index", "text"),
  }));
  return { baseline: pick(baseline, "text"), review: review && { ...review, citations }, reviewError };
}

function pick<Whole, Name extends keyof Whole>(whole: Whole, ...names: Name[]): Pick<Whole, Name> {
  return Object.fromEntries(names.map((name) => [name, whole[name]])) as Pick<Whole, Name>;
}

/** As the API gives it. */
interface ShownReview extends Omit<Review, "citations"> {
  citations: { number: number; documentIndex: number; sentence: { index: number; text: string } }[];
}

const VERDICTS: Record<Review["verdict"], string> = {
  SUMMARY: "the summary (A) is better than the first sentences (B)",
  BASELINE: "the first sentences (B) are better than the summary (A)",
  TIE: "the summary (A) and the first sentences (B) are as good as each other",
};

function reviewText({ model, verdict, reasoning, citations }: ShownReview, baseline: string): string {
  const cited = citations
    .toSorted((a, b) => a.number - b.number)
    .map(({ number, sentence }) => `[${number}] ${sentence.text.replace(/\s+/g, " ")}`);
  return [`Review by ${model}: ${VERDICTS[verdict]}.`, `B: ${baseline}`, reasoning, cited.join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
