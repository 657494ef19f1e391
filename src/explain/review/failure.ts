import { GistqlError } from "../../errors.ts";

interface Traits {
  /** The settings are probably at fault, so another call would fail too. */
  isSetup?: boolean;
  isContextExceeded?: boolean;
  /** The size of the context, where the server has shown it. */
  contextTokens?: number;
  /** After a 429. */
  retryAfterSeconds?: number;
}

/** Its message is logged, so an endpoint's words enter it only through `complaintIn`. */
export class LlmFailure extends GistqlError {
  constructor(
    problem: string,
    readonly traits: Traits = {},
  ) {
    super("LLM_UNAVAILABLE", `The language model ${problem}.`);
  }
}

export function notConfigured(): LlmFailure {
  return new LlmFailure("is not configured; set GISTQL_LLM_URL and GISTQL_LLM_MODEL", { isSetup: true });
}

export function malformed(): LlmFailure {
  return new LlmFailure("gave a malformed reply, which is not the JSON that it was asked for");
}
