import { timed } from "../../observe.ts";
import { CURRENT_DIALECT, dialectAfter, type Question, requestIn } from "./dialect.ts";
import { type EndpointSettings, openEndpoint } from "./endpoint.ts";
import { contentOf, isBadRequest, isContextExceeded } from "./read-reply.ts";
import { Slots } from "./slots.ts";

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
  const slots = new Slots(concurrency, 1000 * timeoutSeconds);
  let accepted = CURRENT_DIALECT;

  async function negotiate(question: Question, signal?: AbortSignal): Promise<string> {
    for (let dialect = accepted; ; ) {
      const reply = await endpoint.post(requestIn(dialect, name, question), signal);
      if (reply.status === 200) accepted = dialect;
      const plainer = isBadRequest(reply.status) && !isContextExceeded(reply) && dialectAfter(reply.text, dialect);
      if (!plainer) return contentOf(reply);
      dialect = plainer;
    }
  }

  return {
    name,
    contextTokens,
    /** Gives the model's words, or throws an LlmFailure. */
    ask: (question: Question, signal?: AbortSignal) =>
      slots.run(() => timed("language_model", () => negotiate(question, signal)), signal),
    close: endpoint.close,
  };
}
