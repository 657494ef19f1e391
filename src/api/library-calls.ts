// The server's end of its private socket, where it runs the library's calls for commands and programs on this machine.
// Only the owner of the data directory can reach it. So it needs no key, and has none of the API's limits.
import { buffer } from "node:stream/consumers";
import { deserialize, serialize } from "node:v8";
import express, { type NextFunction, type Request, type Response } from "express";
import type { Engine } from "../engine/index.ts";
import { Listener } from "../http/listener.ts";
import { logRequests, type RequestReport } from "../http/telemetry.ts";
import { pick } from "../lib/collections.ts";
import { FAULT_MESSAGE, GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import { callsOver } from "../library/calls.ts";
import { refusalsOf } from "../library/settings.ts";
import {
  CALLS_PATH,
  type Call,
  isWatch,
  otherVersion,
  type Reply,
  VERSION,
  VERSION_HEADER,
} from "../library/socket.ts";

export function libraryCalls(engine: Engine, log: Log, onEnd: (report: RequestReport) => void) {
  const listener = new Listener();
  const watches = new Map<AbortController, Promise<unknown>>();
  const onFault = (err: unknown) => log.error({ err }, "Background work failed.");

  async function answer(request: Request, response: Response): Promise<void> {
    const ending = new AbortController();
    response.on("close", () => response.writableEnded || ending.abort()).flushHeaders();
    const reply = await run(request, response, ending).then(
      (result): Reply => ({ result }),
      (error) => (ending.signal.aborted || request.errored ? "stopping" : failureOf(error, response)),
    );
    response.end(serialize(ending.signal.aborted ? "stopping" : reply));
  }

  async function run(request: Request, { locals }: Response, ending: AbortController): Promise<unknown> {
    const { name, args, demands }: Call = deserialize(await buffer(request));
    locals.operation = name;
    if (isWatch(name) && listener.isStopping) ending.abort();
    const refusals = demands && refusalsOf(demands, engine.settings);
    const running = Reflect.apply(callsOver(engine, { signal: ending.signal, onFault, refusals })[name], null, args);
    if (isWatch(name)) watches.set(ending, running);
    return running.finally(() => watches.delete(ending));
  }

  function failureOf(error: unknown, { locals }: Response): Reply {
    locals.code = error instanceof GistqlError ? error.code : "INTERNAL_SERVER_ERROR";
    if (error instanceof GistqlError) return { error: pick(error, "code", "problem", "field") };
    log.error({ requestId: locals.requestId, err: error }, "A request failed.");
    return { error: { problem: FAULT_MESSAGE } };
  }

  async function admit(request: Request, response: Response, next: NextFunction) {
    const version = request.get(VERSION_HEADER);
    response.set(VERSION_HEADER, VERSION);
    if (version === VERSION) return listener.isStopping ? response.status(503).end() : next();
    // The commands of version 0.1.0 name none. They send GraphQL at once, and read errors in its shape.
    if (!version) await buffer(request).catch(() => {});
    const { code, message } = otherVersion(VERSION, version);
    return response.status(400).json({ errors: [{ message, extensions: { code } }] });
  }

  const app = express().use(logRequests(log, onEnd), admit).post(CALLS_PATH, listener.guard, answer);

  return {
    listen: (path: string) => listener.listen(app, { path }),
    /** Lets the calls in flight finish, and ends the workers that programs have started here. */
    async stop(): Promise<void> {
      for (const ending of watches.keys()) ending.abort();
      await Promise.all([listener.stop(), Promise.allSettled(watches.values())]);
    },
  };
}
