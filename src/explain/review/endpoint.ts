import type { Dispatcher } from "undici";
import { lazy } from "../../collections.ts";
import { startDeadline } from "../../deadline.ts";
import { LlmFailure } from "./failure.ts";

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

const MOST_REPLY_BYTES = 2 ** 20;

/** Posts to an OpenAI-compatible chat endpoint. No redirect is followed, so the key and the texts go nowhere else. */
export function openEndpoint({ url: base, key, timeoutSeconds }: EndpointSettings) {
  const { origin, protocol, pathname, search } = new URL(base);
  const path = `${pathname.replace(/(\/chat\/completions)?\/*$/, "")}/chat/completions${search}`;
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  let opened: Dispatcher | undefined;

  const connect = lazy(async () => {
    const { Agent, EnvHttpProxyAgent } = await import("undici");
    const options = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MOST_REPLY_BYTES };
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
