import { findServer } from "../engine/running-server.ts";
import { readSettings, type Settings } from "../engine/settings.ts";
import type { Engine, Rationale, Reviewed, SummarizeInput, Summary } from "../library/index.ts";
import type { ShownReview } from "./review-text.ts";
import { terminalObservers } from "./terminal.ts";
import { errorOf, throughSocket } from "./transport.ts";

type Order = { input: SummarizeInput; json: boolean; explain: boolean; review: boolean; language?: string };

export interface Reply {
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
export async function withSummarizer(work: (summarize: (order: Order) => Promise<Reply>) => Promise<void>) {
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
  return (await import("../library/engine-with.ts")).engineWith(settings, terminalObservers());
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
