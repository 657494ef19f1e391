// The server's end of MCP, whose tools run the library's calls under the API's limits.
import type { RequestHandler } from "express";
import type { Engine } from "../engine/index.ts";
import { GistqlError } from "../lib/errors.ts";
import type { Log } from "../lib/log.ts";
import { callsOver } from "../library/calls.ts";
import type { Call } from "../library/commands.ts";
import { IDLE_MS, withinLimits } from "./limits/admission.ts";
import type { InFlight, Limits } from "./limits/limits.ts";

export function answerMcp(engine: Engine, limits: Limits, inFlight: InFlight, log: Log): RequestHandler {
  return withinLimits(limits, inFlight, async (request, response, { body, meter }) => {
    const { locals } = response;
    locals.operation = "mcp";
    // Each call of a batch would start at once.
    if (Array.isArray(body)) throw new GistqlError("BAD_USER_INPUT", "Send one JSON-RPC message in each request.");
    const onFault = (err: unknown) => {
      locals.code = "INTERNAL_SERVER_ERROR";
      log.error({ requestId: locals.requestId, err }, "A request failed.");
    };
    const calls = callsOver(engine, { signal: meter.signal, caller: meter, onFault });
    let running: Promise<unknown> | undefined;

    async function run(name: keyof typeof calls, args: unknown[]): Promise<unknown> {
      try {
        return await meter.chargeCall(args, () => Reflect.apply(calls[name], undefined, args));
      } catch (error) {
        const cause = meter.refusal ?? error;
        if (cause instanceof GistqlError) locals.code = cause.code;
        throw cause;
      } finally {
        request.socket.setTimeout(IDLE_MS);
      }
    }
    const call = ((name, args) => {
      running = run(name, args);
      return running;
    }) as Call;

    const { answerOverHttp } = await import("../mcp/transports.ts");
    response.set("cache-control", "no-store");
    await answerOverHttp({ call, onFault }, request, response, body).finally(() => running?.catch(() => {}));
  });
}
