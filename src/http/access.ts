// The rules on keys, host names and origins, which the API server and the encoder service share.
import { hash, timingSafeEqual } from "node:crypto";
import cors from "cors";
import type { Request, RequestHandler } from "express";
import { GistqlError } from "../lib/errors.ts";

export interface Keys {
  apiKeys: string[];
  /** These may not run a mutation. */
  readKeys?: string[];
}

export interface Access extends Keys {
  /** Other origins whose pages may call the API. */
  allowedOrigins?: string[];
}

export function hasKeys({ apiKeys, readKeys = [] }: Keys): boolean {
  return apiKeys.length + readKeys.length > 0;
}

function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Throws unless a server with these keys may listen on the host. */
export function checkExposure(host: string, keys: Keys): void {
  if (isLoopback(host) || hasKeys(keys)) return;
  const problem = `set GISTQL_API_KEYS before opening the server to other machines on ${host}`;
  throw new GistqlError("BAD_USER_INPUT", problem, "host");
}

/** A web page can point its own host name at 127.0.0.1, but its requests still carry that name. */
export function guardHost(keys: Keys): RequestHandler {
  return (request, _, next) => {
    if (hasKeys(keys) || isLoopback(request.hostname ?? "")) return next();
    const problem = "Without GISTQL_API_KEYS, this server answers only as localhost or 127.0.0.1.";
    throw new GistqlError("UNAUTHENTICATED", problem);
  };
}

/** It holds even with a key, since a proxy may add one to whatever a browser sends. */
export const guardOrigin: RequestHandler = (request, _, next) => {
  if (isFromOwnOrigin(request)) return next();
  throw new GistqlError("FORBIDDEN", "This server does not answer pages from another origin.");
};

const PREFLIGHT_SECONDS = 600;

/** `guardOrigin`, but for the listed origins. It answers their preflights, which bear no key, so it precedes `guardKey`. */
export function allowOrigins(origins: string[] = []): RequestHandler {
  const share = cors({
    origin: origins,
    methods: ["GET", "POST"],
    exposedHeaders: ["retry-after", "x-request-id"],
    maxAge: PREFLIGHT_SECONDS,
  });
  return (request, response, next) =>
    (origins.includes(request.get("origin") ?? "") ? share : guardOrigin)(request, response, next);
}

/** A browser sends Sec-Fetch-Site to https and loopback addresses, and Origin to any. A page can forge neither. */
function isFromOwnOrigin(request: Request): boolean {
  const [site, origin] = [request.get("sec-fetch-site"), request.get("origin")];
  if (site) return site === "same-origin" || site === "none";
  if (origin === undefined) return true;
  // A page could add X-Forwarded-Host only after a preflight, which only a listed origin passes.
  const hosts = [request.get("host"), request.get("x-forwarded-host")?.split(",")[0].trim()];
  return hosts.some((host) => host && [`http://${host}`, `https://${host}`].includes(origin));
}

/** With keys, a request must bear one. Sets `locals.isReadOnly`. */
export function guardKey(keys: Keys): RequestHandler {
  const digest = (key: string) => hash("sha256", key, "buffer");
  const [writers, readers] = [keys.apiKeys, keys.readKeys ?? []].map((some) => some.map(digest));
  return (request, response, next) => {
    if (!hasKeys(keys)) return next();
    const offered = digest(/^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "");
    const isAmong = (accepted: Buffer[]) => accepted.some((key) => timingSafeEqual(key, offered));
    response.locals.isReadOnly = isAmong(readers);
    if (response.locals.isReadOnly || isAmong(writers)) return next();
    response.set("www-authenticate", "Bearer");
    throw new GistqlError("UNAUTHENTICATED", "Send one of this server's keys as Authorization: Bearer KEY.");
  };
}
