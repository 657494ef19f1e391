import { z } from "zod";
import { parseJson } from "../../parse-json.ts";
import type { Reply } from "./endpoint.ts";
import { LlmFailure, malformed } from "./failure.ts";

const completionSchema = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
      }),
    )
    .min(1),
});

/** No status or code is shared: OpenAI has context_length_exceeded, and llama.cpp exceed_context_size_error. */
const CONTEXT_EXCEEDED = /context[ _](length|size|window)|(prompt|input) is too long|too many tokens/i;

export function isContextExceeded({ status, text }: Reply): boolean {
  return status === 413 || (isBadRequest(status) && CONTEXT_EXCEEDED.test(text));
}

export function isBadRequest(status: number): boolean {
  return status === 400 || status === 422;
}

/** What the model said, less the thinking that some put before it. */
export function contentOf(reply: Reply): string {
  if (reply.status !== 200) throw refusalOf(reply);
  const [choice] = completionSchema.safeParse(parseJson(reply.text)).data?.choices ?? [];
  if (!choice) throw new LlmFailure("gave a malformed reply, which is no chat completion", { isSetup: true });
  if (choice.finish_reason === "length") {
    throw new LlmFailure("was cut off at its limit of tokens; GISTQL_LLM_CONTEXT should be the size of its context");
  }
  if (choice.message.refusal || choice.finish_reason === "content_filter") throw new LlmFailure("declined this text");
  const content = choice.message.content?.split("</think>").at(-1)?.trim();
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

function refusalOf(reply: Reply): LlmFailure {
  const { status, text, retryAfter = "" } = reply;
  const setup = (problem: string) => new LlmFailure(problem, { isSetup: true });
  if (isContextExceeded(reply)) return new LlmFailure("found the prompt too long", { isContextExceeded: true });
  if (status >= 300 && status < 400) return setup(`answered with a redirect (${status}), which is never followed`);
  if (status === 401 || status === 403) return setup(`refused the key (${status}); check GISTQL_LLM_KEY`);
  if (status === 404) return setup("answered 404; check GISTQL_LLM_MODEL, and that GISTQL_LLM_URL ends as /v1 does");
  if (status === 402 || text.includes("insufficient_quota")) return setup(`has no credit left (${status})`);
  if (status !== 429) return new LlmFailure(`answered ${status}`);
  const seconds = /^\d{1,5}$/.test(retryAfter) ? Number(retryAfter) : undefined;
  const when = seconds === undefined ? "shortly" : `in ${seconds} s`;
  return new LlmFailure(`is limiting its rate (429); try again ${when}`, { retryAfterSeconds: seconds ?? 2 });
}
