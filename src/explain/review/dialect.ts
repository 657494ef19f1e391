// Servers agree on `model` and `messages`. Each of the other parameters is refused by some.

export interface Question {
  instructions: string;
  data: string;
  /** The JSON Schemas of the answer's properties, in the order in which the model must write them. */
  properties: Record<string, object>;
  replyTokens: number;
}

/** The optional parameters that a server is sent. */
export interface Dialect {
  /** OpenAI has deprecated max_tokens, and its reasoning models refuse it. Older servers know no other. */
  limit?: "max_completion_tokens" | "max_tokens";
  hasSchema: boolean;
  hasTemperature: boolean;
}

export const CURRENT_DIALECT: Dialect = { limit: "max_completion_tokens", hasSchema: true, hasTemperature: true };

export function requestIn({ limit, hasSchema, hasTemperature }: Dialect, model: string, question: Question): object {
  const { instructions, data, properties, replyTokens } = question;
  const schema = { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
  return {
    model,
    messages: [
      { role: "system", content: instructions },
      { role: "user", content: data },
    ],
    ...(limit && { [limit]: replyTokens }),
    ...(hasSchema && {
      response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema } },
    }),
    ...(hasTemperature && { temperature: 0 }),
  };
}

/** The dialect without the parameter that a refusal names. Undefined if it names none that was sent. */
export function dialectAfter(refusal: string, dialect: Dialect): Dialect | undefined {
  const { limit, hasSchema, hasTemperature } = dialect;
  if (hasTemperature && /temperature/i.test(refusal)) return { ...dialect, hasTemperature: false };
  if (limit && /max_(completion_)?tokens/i.test(refusal)) {
    return { ...dialect, limit: limit === "max_tokens" ? undefined : "max_tokens" };
  }
  if (hasSchema && /response.format|schema|grammar/i.test(refusal)) return { ...dialect, hasSchema: false };
  return undefined;
}
