// A request's way in, under the limits: a place among those in flight, a body that is counted, and a meter.
import type { Request, RequestHandler, Response } from "express";
import { GistqlError } from "../../lib/errors.ts";
import { Meter } from "./cost.ts";
import type { InFlight, Limits } from "./limits.ts";
import { readBody } from "./shape.ts";

/** A client that neither sends nor reads must not keep its place among the requests in flight. */
export const IDLE_MS = 60_000;

const UNWANTED = new GistqlError("OVERLOADED", "Nobody waits for the reply.");

type Answer = (request: Request, response: Response, admitted: { body: unknown; meter: Meter }) => Promise<void>;

export function withinLimits(limits: Limits, inFlight: InFlight, answer: Answer): RequestHandler {
  return async (request, response) => {
    const ticket = inFlight.enter(limits.inFlight);
    const { locals } = response;
    const meter = new Meter(limits, ticket, Boolean(locals.isReadOnly));
    // After a reply with errors too, since a field's failure can leave its siblings running.
    response.on("close", () => (locals.code || !response.writableEnded) && meter.end(UNWANTED));
    // The ticket outlasts a client that leaves, until its work has really ended.
    try {
      request.socket.setTimeout(IDLE_MS);
      const body = request.method === "POST" ? await readBody(request, limits, ticket) : undefined;
      request.socket.setTimeout(0);
      await answer(request, response, { body, meter });
    } finally {
      ticket.release();
    }
  };
}
