import { z } from "zod";
import { GistqlError, parseJson } from "../lib/errors.ts";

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

// What an endpoint says is wrong with a call. It is logged, so it is cut where it starts to quote the key or the texts.

const MAX_LENGTH = 300;
/** So many characters in common make a quotation. Other scripts say more in fewer, and a key is often shown in part. */
const MIN_QUOTATION = { ascii: 16, other: 3, key: 6 };

const withMessage = z.object({ message: z.string() }).transform(({ message }) => message);
const withError = z.object({ error: z.union([withMessage, z.string()]) }).transform(({ error }) => error);
const withDetail = z
  .object({ detail: z.union([z.string(), z.array(z.object({ msg: z.string() })).transform(([first]) => first?.msg)]) })
  .transform(({ detail }) => detail);
/** Servers differ, and some put OpenAI's shape in a list. */
const complaintSchema = z.union([withError, withMessage, withDetail, z.tuple([withError]).transform(([only]) => only)]);

/** Empty if the reply holds no message. `data` is the users' text that was sent. */
export function complaintIn(reply: string, data: string, key = ""): string {
  const said = /^\s*[<[{]/.test(reply) ? (complaintSchema.safeParse(parseJson(reply)).data ?? "") : reply;
  const line = said.replace(/[\s\p{C}]+/gu, " ").trim();
  let end = 0;
  while (end < Math.min(line.length, MAX_LENGTH) && !opensQuotation(line.slice(end), data, key)) end++;
  return end < line.length ? `${line.slice(0, end).trimEnd().toWellFormed()}…` : line.replace(/\.$/, "");
}

function opensQuotation(rest: string, data: string, key: string): boolean {
  const sharesWith = (text: string, length: number) => rest.length >= length && text.includes(rest.slice(0, length));
  const [, inMarks] = /^["'`“]([^"'`”]{2,})/.exec(rest) ?? [];
  return (
    // An echo of the request, or an escape that could hide one.
    /^[{\\]/.test(rest) ||
    (inMarks !== undefined && data.includes(inMarks)) ||
    sharesWith(data, rest.charCodeAt(0) < 128 ? MIN_QUOTATION.ascii : MIN_QUOTATION.other) ||
    (key !== "" && sharesWith(key, Math.min(key.length, MIN_QUOTATION.key)))
  );
}
