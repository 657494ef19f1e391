import type { Express, RequestHandler } from "express";
import express from "express";
import { type Access, allowOrigins, guardHost, guardKey, guardOrigin } from "../http/access.ts";
import type { Listener } from "../http/listener.ts";
import { logRequests } from "../http/telemetry.ts";
import { GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import { packageFile } from "../lib/package-file.ts";
import { refuse } from "./errors.ts";
import type { Metrics } from "./metrics.ts";

/** The page reaches no other origin, runs no script but its own, and cannot be framed. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  // GraphiQL's editor writes its theme into style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const HASHED_NAME = /-[\w-]{8}\.\w+$/;

/** Serves what scripts/build-page.mjs wrote. */
const pageFiles = express.static(packageFile("dist/web"), {
  redirect: false,
  setHeaders(response, path) {
    response.setHeader("content-security-policy", POLICY);
    response.setHeader("referrer-policy", "no-referrer");
    response.setHeader("cache-control", HASHED_NAME.test(path) ? "max-age=31536000, immutable" : "no-cache");
  },
});

interface AppParts {
  graphql: RequestHandler;
  mcp: RequestHandler;
  ready: RequestHandler;
  metrics: Metrics;
  log: Log;
}

export function createApp(
  { graphql, mcp, ready, metrics, log }: AppParts,
  listener: Listener,
  access: Access,
): Express {
  // A link from anywhere may lead to the page, which holds no data. Probes bear no key.
  const page = guardHost(access);
  const probe = [page, guardOrigin];
  const key = guardKey(access);
  const api = [page, allowOrigins(access.allowedOrigins), key, listener.guard];
  return express()
    .disable("x-powered-by")
    .disable("etag")
    .use(logRequests(log, metrics.countRequest))
    .all("/graphql", ...api, graphql)
    .all("/mcp", ...api, mcp)
    .get("/health", ...probe, (_, response) => response.json({ status: "ok" }))
    .get("/ready", ...probe, ready)
    .get("/metrics", ...probe, key, async (_, response) =>
      response.type(metrics.contentType).send(await metrics.text()),
    )
    .get("/", page, pageFiles)
    .get("/assets/*file", page, pageFiles)
    .use(page, () => {
      const routes = "/graphql, /mcp, and GET /, /health, /ready and /metrics";
      throw new GistqlError("NOT_FOUND", `This is gistql. It answers ${routes}.`);
    })
    .use(refuse(log));
}
