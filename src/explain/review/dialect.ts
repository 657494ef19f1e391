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
export interface Dialect {
  /** max_tokens is tried first: OpenAI's reasoning models refuse it by name, but Ollama ignores the other. */
  limit?: "max_completion_tokens" | "max_tokens";
  hasSchema: boolean;
  hasTemperature: boolean;
  /** Set once the model has spent a reply on thinking: the values of reasoning_effort still to try, from the first. */
  efforts?: string[];
}

/** Some models cannot stop thinking, and refuse or ignore "none". */
const EFFORTS = ["none", "low"];

export const FIRST_DIALECT: Dialect = { limit: "max_tokens", hasSchema: true, hasTemperature: true };

export function requestIn(dialect: Dialect, model: string, question: Question): object {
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
export function dialectAfter(refusal: string, dialect: Dialect): Dialect | undefined {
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
export function dialectAfterThinking(dialect: Dialect): Dialect | undefined {
  const efforts = dialect.efforts?.slice(1) ?? EFFORTS;
  return efforts.length > 0 ? { ...dialect, efforts } : undefined;
}
