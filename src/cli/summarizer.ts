import { setFlagsFromString } from "node:v8";
import { findServer } from "../engine/running-server.ts";
import type { Engine, SummarizeInput, Summary } from "../library/index.ts";
import { readSettings } from "../settings.ts";
import { terminalObservers } from "./terminal.ts";
import { clientOver, throughSocket } from "./transport.ts";

type Order = { input: SummarizeInput; json: boolean; explain: boolean; language?: string };

export interface Reply {
  text: string;
  notes: { message: string }[];
  rationale?: { text: string };
}

const QUERY = `query ($input: SummarizeInput!, $json: Boolean!, $explain: Boolean!, $language: String) {
  summarize(input: $input) {
    text
    notes { code message }
    ... @include(if: $json) {
      method
      encoder { name }
      parameters { beta gamma lambda source clusters }
      sentences {
        documentIndex
        sentence { index text start end page section }
        score
        ... @include(if: $explain) { contributions { feature value weight contribution } reason { code text(language: $language) } }
      }
      usage { encoded cached milliseconds }
    }
    rationale(language: $language) @include(if: $explain) { text coverage baselineCoverage }
  }
}`;

/**
 * Summaries come from the server that holds the embedded database, or else from the library. Unlike the other commands
 * this one builds no schema of its own, which would take longer than most summaries do.
 */
export async function withSummarizer(work: (summarize: (order: Order) => Promise<Reply>) => Promise<void>) {
  const settings = readSettings();
  let socket = await findServer(settings);
  let engine: Engine | undefined;

  async function summarize(order: Order): Promise<Reply> {
    if (socket) return (await clientOver(throughSocket(socket))<{ summarize: Reply }>(QUERY, order)).summarize;
    engine ??= await openLibrary();
    try {
      const { input, explain, language } = order;
      return replyOf(await engine.summarize(input, { rationale: explain, reasons: explain, language }), order);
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

async function openLibrary(): Promise<Engine> {
  // Postgres and Prisma are WebAssembly. By default V8 would spend over a second optimizing code that runs only once.
  setFlagsFromString(`--wasm-tiering-budget=${2 ** 31 - 1}`);
  return (await import("../library/index.ts")).createEngine(terminalObservers());
}

/** What the server would have answered to QUERY. */
function replyOf(summary: Summary, { json }: Order): Reply {
  const { text, notes, method, encoder, parameters, sentences, usage, rationale } = summary;
  return {
    text,
    notes,
    ...(json && {
      method,
      encoder: encoder && { name: encoder },
      parameters: parameters && pick(parameters, "beta", "gamma", "lambda", "source", "clusters"),
      sentences: sentences.map(({ documentIndex, score, contributions, reason, ...sentence }) => ({
        documentIndex,
        sentence: pick(sentence, "index", "text", "start", "end", "page", "section"),
        score,
        ...(reason && { contributions, reason: pick(reason, "code", "text") }),
      })),
      usage,
    }),
    ...(rationale && { rationale: pick(rationale, "text", "coverage", "baselineCoverage") }),
  };
}

function pick<Whole, Name extends keyof Whole>(whole: Whole, ...names: Name[]): Pick<Whole, Name> {
  return Object.fromEntries(names.map((name) => [name, whole[name]])) as Pick<Whole, Name>;
}
