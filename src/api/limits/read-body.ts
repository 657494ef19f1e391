import { setImmediate } from "node:timers/promises";
import type { Request } from "express";
import { GistqlError } from "../../lib/errors.ts";
import type { Ticket } from "./in-flight.ts";
import { count, type Limits, megabytes, pastLimit } from "./limits.ts";

/** Past this, joining a body and parsing it each get a turn of the event loop. */
const LARGE_BYTES = 2 ** 20;

/** Reads a JSON body, which counts against the limits as it arrives. */
export async function readBody(request: Request, limits: Limits, ticket: Ticket): Promise<unknown> {
  if (!request.is("application/json") || (request.get("content-encoding") ?? "identity") !== "identity") {
    throw new GistqlError("BAD_USER_INPUT", "Send uncompressed JSON, with Content-Type: application/json.");
  }
  const checkSize = (bytes: number) => {
    if (bytes > limits.bodyBytes) throw pastLimit(`A request's body may have at most ${megabytes(limits.bodyBytes)}.`);
  };
  checkSize(Number(request.get("content-length")));
  const checkShape = shapeChecker(limits);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const pieces: string[] = [];
  let bytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      checkSize(bytes);
      ticket.take("bytes", chunk.length);
      checkShape(chunk);
      pieces.push(decoder.decode(chunk, { stream: true }));
    }
    const text = [...pieces.splice(0), decoder.decode()].join("");
    if (bytes > LARGE_BYTES) await setImmediate();
    return JSON.parse(text);
  } catch (error) {
    // A client that is still sending reads the refusal only once it has finished.
    request.resume();
    if (error instanceof GistqlError) throw error;
    throw new GistqlError("BAD_USER_INPUT", `The request's body cannot be read as JSON: ${(error as Error).message}`);
  }
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Counts values and nesting, by the commas and brackets outside strings. */
function shapeChecker({ jsonValues, jsonDepth }: Limits): (chunk: Buffer) => void {
  let [values, depth, isInString, isEscaped] = [0, 0, false, false];
  return (chunk) => {
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (isEscaped) isEscaped = false;
      else if (byte === QUOTE) isInString = !isInString;
      else if (isInString) isEscaped = byte === BACKSLASH;
      else if (byte === COMMA) values++;
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        values++;
        if (++depth > jsonDepth) throw pastLimit(`A request's body may nest at most ${jsonDepth} levels deep.`);
      }
    }
    if (values > jsonValues) throw pastLimit(`A request's body may hold at most ${count(jsonValues)} JSON values.`);
  };
}
