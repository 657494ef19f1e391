import { GistqlError } from "../lib/errors.ts";
import { timed } from "../lib/observe.ts";
import { Semaphore } from "../lib/semaphore.ts";
import {
  checkPromptWasRead,
  contentOf,
  type EndpointSettings,
  isBadRequest,
  isContextExceeded,
  openEndpoint,
  type Reply,
  refusalOf,
  wasSpentThinking,
} from "./endpoint.ts";
import { complaintIn } from "./errors.ts";

/** Each holds one of the server's requests, and so must leave most of those free. */
export const MAX_WAITING = 64;

export interface LlmSettings extends EndpointSettings {
  model: string;
  /** For the prompt and the reply together. */
  contextTokens: number;
  concurrency: number;
}

export type LanguageModel = ReturnType<typeof openLanguageModel>;

/** Nothing is sent until it is asked. */
export function openLanguageModel(settings: LlmSettings) {
  const { model: name, contextTokens, concurrency, timeoutSeconds } = settings;
  const endpoint = openEndpoint(settings);
  const places = new Semaphore(concurrency, {
    maxWaiting: MAX_WAITING,
    maxWaitMs: 1000 * timeoutSeconds,
    refusal: () => new GistqlError("OVERLOADED", "Too many calls wait for the language model. Try again shortly."),
  });
  let accepted = FIRST_DIALECT;

  async function negotiate(question: Question, signal?: AbortSignal): Promise<string> {
    for (let dialect = accepted; ; ) {
      const reply = await endpoint.post(requestIn(dialect, name, question), signal);
      checkPromptWasRead(reply, question.instructions.length + question.data.length);
      const next = nextDialect(reply, dialect);
      if (next) dialect = next;
      else if (reply.status !== 200) throw refusalOf(reply, complaintIn(reply.text, question.data, settings.key));
      else {
        accepted = dialect;
        return contentOf(reply);
      }
    }
  }

  return {
    name,
    contextTokens,
    /** Gives the model's words, or throws an LlmFailure. */
    ask: (question: Question, signal?: AbortSignal) =>
      places.run(() => timed("language_model", () => negotiate(question, signal)), signal),
    close: endpoint.close,
  };
}

/** Undefined if asking in another way would not help. */
function nextDialect(reply: Reply, dialect: Dialect): Dialect | undefined {
  if (wasSpentThinking(reply)) return dialectAfterThinking(dialect);
  return isBadRequest(reply.status) && !isContextExceeded(reply) ? dialectAfter(reply.text, dialect) : undefined;
}

// Servers agree on `model` and `messages`. Each of the other parameters is refused by some.

export interface Question {
  instructions: string;
  data: string;
  /** The JSON Schemas of the answer's properties, in the order in which the model must write them. */
  properties: Record<string, object>;
  replyTokens: number;
  /** The limit for a model that has shown that it thinks first, since thinking counts as reply. */
  thinkingReplyTokens: number;
}

/** The optional parameters that a server is sent. */
interface Dialect {
  /** max_tokens is tried first: OpenAI's reasoning models refuse it by name, but Ollama ignores the other. */
  limit?: "max_completion_tokens" | "max_tokens";
  hasSchema: boolean;
  hasTemperature: boolean;
  /** Set once the model has spent a reply on thinking: the values of reasoning_effort still to try, from the first. */
  efforts?: string[];
}

/** Some models cannot stop thinking, and refuse or ignore "none". */
const EFFORTS = ["none", "low"];

const FIRST_DIALECT: Dialect = { limit: "max_tokens", hasSchema: true, hasTemperature: true };

function requestIn(dialect: Dialect, model: string, question: Question): object {
  const { limit, hasSchema, hasTemperature, efforts } = dialect;
  const { instructions, data, properties, replyTokens, thinkingReplyTokens } = question;
  const schema = { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
  return {
    model,
    messages: [
      { role: "system", content: instructions },
      { role: "user", content: data },
    ],
    ...(limit && { [limit]: efforts ? thinkingReplyTokens : replyTokens }),
    ...(efforts?.[0] && { reasoning_effort: efforts[0] }),
    ...(hasSchema && {
      response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema } },
    }),
    ...(hasTemperature && { temperature: 0 }),
  };
}

/** The dialect without the parameter that a refusal names. Undefined if it names none that was sent. */
function dialectAfter(refusal: string, dialect: Dialect): Dialect | undefined {
  const { limit, hasSchema, hasTemperature, efforts } = dialect;
  if (hasTemperature && /temperature/i.test(refusal)) return { ...dialect, hasTemperature: false };
  if (limit && /max_(completion_)?tokens/i.test(refusal)) {
    return { ...dialect, limit: limit === "max_tokens" ? "max_completion_tokens" : undefined };
  }
  if (efforts?.[0] && /reasoning|effort|think/i.test(refusal)) return { ...dialect, efforts: efforts.slice(1) };
  if (hasSchema && /response.format|schema|grammar/i.test(refusal)) return { ...dialect, hasSchema: false };
  return undefined;
}

/** The dialect that asks for less thinking. Undefined if there is no more to try. */
function dialectAfterThinking(dialect: Dialect): Dialect | undefined {
  const efforts = dialect.efforts?.slice(1) ?? EFFORTS;
  return efforts.length > 0 ? { ...dialect, efforts } : undefined;
}
