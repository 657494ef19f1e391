import { z } from "zod";
import { startDeadline } from "../../deadline.ts";
import { messageOf } from "../../errors.ts";
import { parseJson } from "../../parse-json.ts";
import { ReplicaBusy, ReplicaFailure, ReplicaSilent } from "./replica-failure.ts";

export interface Call {
  key?: string;
  /** With one, it is a POST. */
  body?: object;
  timeoutMs: number;
  /** Brings the time-out forward. */
  givenUp?: AbortSignal;
  signal: AbortSignal;
}

const RETRY_AFTER_SECONDS = { usual: 1, most: 10 };
/** The one error whose message is passed on. It comes from loading or running a model, and holds no text. */
const unavailableSchema = z.object({
  error: z.object({ code: z.literal("ENCODER_UNAVAILABLE"), message: z.string() }),
});

/** One exchange with a replica. Gives the JSON of a 200, or undefined if it is not JSON; throws a ReplicaFailure. */
export async function callService(url: string, call: Call): Promise<unknown> {
  const { response, text } = await exchange(url, call);
  const { status, headers } = response;
  const reply = parseJson(text);
  if (status === 200) return reply;
  if (status === 429) {
    const seconds = Math.max(Number(headers.get("retry-after")), 0) || RETRY_AFTER_SECONDS.usual;
    throw new ReplicaBusy(1000 * Math.min(seconds, RETRY_AFTER_SECONDS.most));
  }
  throw new ReplicaFailure(describeRefusal(status, reply));
}

async function exchange(url: string, { key, body, timeoutMs, givenUp, signal }: Call) {
  signal.throwIfAborted();
  const deadline = startDeadline(timeoutMs, signal, givenUp);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: body && JSON.stringify(body),
      // A redirect would take the texts to a host that the operator never named.
      redirect: "manual",
      signal: deadline.signal,
    });
    return { response, text: await response.text() };
  } catch (error) {
    signal.throwIfAborted();
    if (deadline.signal.aborted) throw new ReplicaSilent();
    throw new ReplicaFailure(`cannot be reached: ${messageOf((error as Error).cause ?? error)}`);
  } finally {
    deadline.clear();
  }
}

function describeRefusal(status: number, reply: unknown): string {
  if (status >= 300 && status < 400) return "answered with a redirect, which is never followed";
  if (status === 401) return "refused the key; GISTQL_ENCODER_KEY must be one of its GISTQL_API_KEYS";
  if (status === 404) return "answered 404; GISTQL_ENCODER_URL takes a gistql encoder's address, without /v1";
  const message = unavailableSchema.safeParse(reply).data?.error.message;
  return message ? `answered ${status} (${message.slice(0, 500)})` : `answered ${status}`;
}
