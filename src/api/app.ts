import express, { type Express, type RequestHandler } from "express";
import { guardHost, guardKey, guardOrigin, type Keys } from "../http/access.ts";
import type { Listener } from "../http/listener.ts";
import { logRequests } from "../http/telemetry.ts";
import { GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import type { Metrics } from "./metrics.ts";
import { pageFiles } from "./page-files.ts";
import { refuse } from "./refuse.ts";

export interface AppParts {
  graphql: RequestHandler;
  ready: RequestHandler;
  metrics: Metrics;
  log: Log;
}

export function createApp({ graphql, ready, metrics, log }: AppParts, listener: Listener, keys: Keys): Express {
  // A link from anywhere may lead to the page, which holds no data. Probes bear no key.
  const page = guardHost(keys);
  const probe = [page, guardOrigin];
  const data = [...probe, guardKey(keys)];
  return express()
    .disable("x-powered-by")
    .disable("etag")
    .use(logRequests(log, metrics.countRequest))
    .all("/graphql", ...data, listener.guard, graphql)
    .get("/health", ...probe, (_, response) => response.json({ status: "ok" }))
    .get("/ready", ...probe, ready)
    .get("/metrics", ...data, async (_, response) => response.type(metrics.contentType).send(await metrics.text()))
    .get("/", page, pageFiles)
    .get("/assets/*file", page, pageFiles)
    .use(page, () => {
      const routes = "/graphql, and GET /, /health, /ready and /metrics";
      throw new GistqlError("NOT_FOUND", `This is gistql. It answers ${routes}.`);
    })
    .use(refuse(log));
}
