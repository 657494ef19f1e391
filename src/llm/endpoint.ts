import type { Dispatcher } from "undici";
import { z } from "zod";
import { lazy } from "../lib/collections.ts";
import { startDeadline } from "../lib/deadline.ts";
import { parseJson } from "../lib/errors.ts";
import { LlmFailure, malformed } from "./errors.ts";

export interface EndpointSettings {
  /** What OpenAI's clients call the base URL. */
  url: string;
  key?: string;
  timeoutSeconds: number;
}

export interface Reply {
  status: number;
  text: string;
  retryAfter?: string;
}

const MAX_REPLY_BYTES = 2 ** 20;

/** Posts to an OpenAI-compatible chat endpoint. No redirect is followed, so the key and the texts go nowhere else. */
export function openEndpoint({ url: base, key, timeoutSeconds }: EndpointSettings) {
  const { origin, protocol, pathname, search } = new URL(base);
  const path = `${pathname.replace(/(\/chat\/completions)?\/*$/, "")}/chat/completions${search}`;
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  let opened: Dispatcher | undefined;

  const connect = lazy(async () => {
    const { Agent, EnvHttpProxyAgent } = await import("undici");
    const options = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_REPLY_BYTES };
    // A proxy only tunnels https, but it could read a call to a local server.
    opened = protocol === "https:" ? new EnvHttpProxyAgent(options) : new Agent(options);
    return opened;
  });

  async function post(body: object, signal?: AbortSignal): Promise<Reply> {
    const dispatcher = await connect();
    signal?.throwIfAborted();
    const deadline = startDeadline(1000 * timeoutSeconds, signal);
    try {
      const call = { origin, path, method: "POST", headers, body: JSON.stringify(body), signal: deadline.signal };
      const response = await dispatcher.request(call);
      const retryAfter = response.headers["retry-after"]?.toString();
      return { status: response.statusCode, text: await response.body.text(), retryAfter };
    } catch (error) {
      signal?.throwIfAborted();
      if (deadline.signal.aborted)
        throw new LlmFailure(`did not answer within GISTQL_LLM_TIMEOUT, ${timeoutSeconds} s`);
      throw failureOf(error as NodeJS.ErrnoException);
    } finally {
      deadline.clear();
    }
  }

  return { post, close: async () => opened?.destroy() };
}

function failureOf({ code, name }: NodeJS.ErrnoException): LlmFailure {
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") return new LlmFailure("gave a reply of over 1 MB");
  if (/^(UND_ERR_SOCKET|ECONNRESET|EPIPE)$/.test(`${code}`)) return new LlmFailure("closed the connection");
  // Our own aborts do not get here.
  const cause = code === "UND_ERR_ABORTED" ? "the proxy refused" : (code ?? name);
  return new LlmFailure(`cannot be reached at GISTQL_LLM_URL (${cause})`, { isSetup: true });
}

/** Some servers give a list of parts, among which may be the model's thinking or its refusal. */
const partsSchema = z.union([
  z.array(z.object({ type: z.string().default("text"), text: z.string().catch("") })),
  z
    .string()
    .nullish()
    .transform((text) => [{ type: "text", text: text ?? "" }]),
]);

const completionSchema = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z.looseObject({ content: partsSchema, refusal: z.string().nullish() }),
      }),
    )
    .min(1),
  usage: z
    .object({
      prompt_tokens: z.number().catch(0),
      completion_tokens_details: z.object({ reasoning_tokens: z.number() }).optional().catch(undefined),
    })
    .optional()
    .catch(undefined),
});

/** No status or code is shared: OpenAI has context_length_exceeded, and llama.cpp exceed_context_size_error. */
const CONTEXT_EXCEEDED = /context[ _](length|size|window)|(prompt|input) is too long|too many tokens/i;

export function isContextExceeded({ status, text }: Reply): boolean {
  return status === 413 || (isBadRequest(status) && CONTEXT_EXCEEDED.test(text));
}

export function isBadRequest(status: number): boolean {
  return status === 400 || status === 422;
}

function completionIn({ status, text }: Reply) {
  const { data } = completionSchema.safeParse(status === 200 && parseJson(text));
  if (!data) return undefined;
  const [{ finish_reason: ending, message }] = data.choices;
  const has = (type: string) => message.content.some((part) => part.type === type);
  const said = message.content.map(({ type, text }) => (type === "text" ? text : "")).join("");
  const thinking =
    message.reasoning || message.reasoning_content || data.usage?.completion_tokens_details?.reasoning_tokens;
  return {
    said,
    promptTokens: data.usage?.prompt_tokens ?? 0,
    isCutOff: ending === "length",
    isDeclined: Boolean(message.refusal) || has("refusal") || ending === "content_filter",
    // Thinking that a server hides leaves only an empty reply.
    hasThought: Boolean(thinking) || has("thinking") || /<\/?think>/.test(said) || said.trim() === "",
  };
}

/** Prose has 4 or 5 at most. */
const MAX_CHARACTERS_A_TOKEN = 7;
/** The usual sizes of a context are multiples of this. */
const CONTEXT_STEP = 1024;

/**
 * Throws if the server read only part of the prompt. Ollama drops the excess with no error, and then counts exactly as
 * many tokens as its context holds.
 */
export function checkPromptWasRead(reply: Reply, characters: number): void {
  const tokens = completionIn(reply)?.promptTokens ?? 0;
  if (tokens >= CONTEXT_STEP && (tokens % CONTEXT_STEP === 0 || characters > MAX_CHARACTERS_A_TOKEN * tokens)) {
    throw new LlmFailure("read only part of the prompt", { isContextExceeded: true, contextTokens: tokens });
  }
}

/** Whether the reply reached its limit of tokens with some of them spent on thinking. */
export function wasSpentThinking(reply: Reply): boolean {
  const completion = completionIn(reply);
  return Boolean(completion?.isCutOff && completion.hasThought);
}

/** What the model said, less the thinking that some put before it. */
export function contentOf(reply: Reply): string {
  const completion = completionIn(reply);
  if (!completion) throw new LlmFailure("gave a malformed reply, which is no chat completion", { isSetup: true });
  if (completion.isCutOff) {
    const problem = completion.hasThought
      ? "spent its limit of tokens on thinking, even when asked to think less"
      : "was cut off at its limit of tokens";
    throw new LlmFailure(`${problem}; GISTQL_LLM_CONTEXT should be the size of its context`);
  }
  if (completion.isDeclined) throw new LlmFailure("declined this text");
  const content = completion.said.split("</think>").at(-1)?.trim();
  if (!content) throw malformed();
  return content;
}

/** The object in a reply. Where a server ignores the schema, it may stand in a fence or amid prose. */
export function objectIn<Schema extends z.ZodType>(content: string, schema: Schema): z.output<Schema> | undefined {
  for (const part of [content, ...content.split("```").reverse()]) {
    const { data } = schema.safeParse(parseJson(part.slice(part.indexOf("{"), part.lastIndexOf("}") + 1)));
    if (data) return data;
  }
  return undefined;
}

export function refusalOf(reply: Reply, complaint: string): LlmFailure {
  const { status, text, retryAfter = "" } = reply;
  const answered = `answered ${status}${complaint && ` (${complaint})`}`;
  const setup = (problem: string) => new LlmFailure(problem, { isSetup: true });
  if (isContextExceeded(reply)) return new LlmFailure("found the prompt too long", { isContextExceeded: true });
  if (status >= 300 && status < 400) return setup(`answered with a redirect (${status}), which is never followed`);
  if (status === 401 || status === 403) return setup(`refused the key (${status}); check GISTQL_LLM_KEY`);
  if (status === 404) return setup(`${answered}; check GISTQL_LLM_MODEL, and that GISTQL_LLM_URL ends as /v1 does`);
  if (status === 402 || text.includes("insufficient_quota")) return setup(`has no credit left (${status})`);
  if (status !== 429) return new LlmFailure(answered);
  const seconds = /^\d{1,5}$/.test(retryAfter) ? Number(retryAfter) : undefined;
  const when = seconds === undefined ? "shortly" : `in ${seconds} s`;
  return new LlmFailure(`is limiting its rate (429); try again ${when}`, { retryAfterSeconds: seconds ?? 2 });
}
