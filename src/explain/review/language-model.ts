import { GistqlError } from "../../errors.ts";
import { timed } from "../../observe.ts";
import { Places } from "../../places.ts";
import { complaintIn } from "./complaint.ts";
import {
  type Dialect,
  dialectAfter,
  dialectAfterThinking,
  FIRST_DIALECT,
  type Question,
  requestIn,
} from "./dialect.ts";
import { type EndpointSettings, openEndpoint, type Reply } from "./endpoint.ts";
import {
  checkPromptWasRead,
  contentOf,
  isBadRequest,
  isContextExceeded,
  refusalOf,
  wasSpentThinking,
} from "./read-reply.ts";

/** Each holds one of the server's requests, and so must leave most of those free. */
export const MOST_WAITING = 64;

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
  const places = new Places(concurrency, {
    mostWaiting: MOST_WAITING,
    longestWaitMs: 1000 * timeoutSeconds,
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
