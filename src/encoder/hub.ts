import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";

export interface HubSettings {
  endpoint: string;
  /** The cache that the Hugging Face clients share. */
  cacheDir: string;
  offline: boolean;
  token?: string;
  /** Where `hf auth login` stores its token. */
  tokenFile?: string;
}

export interface HubRequest {
  /** The first byte that is wanted. A hub may still answer with the whole file. */
  from?: number;
  signal?: AbortSignal;
  onNotice?(text: string): void;
}

/** The hub gives these for a private or gated model, and lets a known user ask more often. */
const MAY_NEED_TOKEN = [401, 403, 404, 429];
const PASSING = [429, 500, 502, 503, 504];
const MAX_RETRIES = 3;
/** The hub counts requests in windows of five minutes. */
const MAX_WAIT_SECONDS = 310;

/** Gets a path of the hub, and waits out a rate limit or a short outage. */
export async function askHub(hub: HubSettings, path: string, { from, signal, onNotice }: HubRequest = {}) {
  const url = new URL(`${hub.endpoint}/${path}`);
  // Node's own fetch ignores HTTPS_PROXY, HTTP_PROXY and NO_PROXY.
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const dispatcher = new EnvHttpProxyAgent();
  let { token } = hub;
  for (let retries = 0, waited = 0; ; ) {
    const sent = { ...(token && { authorization: `Bearer ${token}` }), ...(from && { range: `bytes=${from}-` }) };
    const { ok, status, headers, body } = await fetch(url, { headers: sent, signal, dispatcher });
    if (ok && body) return { status, headers, body };
    await body?.cancel();

    // A stored token goes only where it is needed, since one that has expired would fail a public model too.
    if (!token && MAY_NEED_TOKEN.includes(status)) {
      token = await readToken(hub.tokenFile);
      if (token) continue;
    }
    const refusal = `${url.host} answered ${status}`;
    if (!PASSING.includes(status)) throw new HubRefusal(`${refusal}${status === 401 ? adviceFor(token) : ""}`, status);
    const seconds = secondsToWait(headers) ?? 2 ** retries;
    const givingUp = new HubRefusal(`${refusal}; try again in ${seconds} s`, status);
    waited += seconds;
    if (++retries > MAX_RETRIES || waited > MAX_WAIT_SECONDS) throw givingUp;
    onNotice?.(`${refusal}. Trying again in ${seconds} s.`);
    await setTimeout(1000 * seconds, undefined, { signal }).catch(() => Promise.reject(givingUp));
  }
}

export class HubRefusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

function adviceFor(token?: string): string {
  return token ? "; check the model's name and the token" : "; a private model needs HF_TOKEN, or `hf auth login`";
}

/** Anything but one printable word is passed over, since the error for a bad header would quote it. */
async function readToken(path?: string): Promise<string | undefined> {
  const text = path ? await readFile(path, "utf8").catch(() => "") : "";
  return /^[!-~]+$/.exec(text.trim())?.[0];
}

/** Retry-After holds seconds or a date. The hub's own header is `RateLimit: "resolvers";r=0;t=55`. */
function secondsToWait(headers: { get(name: string): string | null }): number | undefined {
  const retryAfter = headers.get("retry-after") ?? /\br=0;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1] ?? "";
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}
