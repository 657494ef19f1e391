import { randomUUID } from "node:crypto";
import type { RequestHandler } from "express";
import { collectDefaultMetrics, Registry } from "prom-client";
import type { ErrorCode } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";

declare global {
  namespace Express {
    interface Locals {
      requestId: string;
      isReadOnly?: boolean;
      /** For the log and the metrics: the kind of GraphQL operation, and the code of the first error. */
      operation?: string;
      code?: ErrorCode | string;
    }
  }
}

export interface RequestReport {
  /** One of the server's own, or "other". */
  route: string;
  status: number;
  code?: string;
  seconds: number;
}

/** nginx's status for a client that closed its connection. It is only counted, never sent. */
const CLIENT_LEFT = 499;

/**
 * Gives each request an id, and a line in the log. Nothing that the caller wrote goes there: not its URL, nor its
 * operation's name, nor an id of its own.
 */
export function logRequests(log: Log, onEnd: (report: RequestReport) => void): RequestHandler {
  return (request, response, next) => {
    const started = performance.now();
    const requestId = randomUUID();
    response.locals.requestId = requestId;
    response.setHeader("x-request-id", requestId).setHeader("x-content-type-options", "nosniff");
    response.on("close", () => {
      const { method } = request;
      const { operation, code } = response.locals;
      const route: string = request.route?.path ?? "other";
      const status = response.writableEnded ? response.statusCode : CLIENT_LEFT;
      const milliseconds = performance.now() - started;
      onEnd({ route, status, code, seconds: milliseconds / 1000 });
      // Probes and scrapes come every few seconds.
      const level = method === "GET" && route !== "other" && !operation && !code ? "debug" : "info";
      log[level]({ requestId, method, route, status, operation, code, ms: +milliseconds.toFixed(1) }, "request");
    });
    next();
  };
}

/** A registry that holds the process's own metrics, and a function that gives the options of one more. */
export function createRegistry(prefix: string) {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const metric = (name: string, help: string, ...labelNames: string[]) => ({
    name: `${prefix}_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  return { registry, metric };
}
