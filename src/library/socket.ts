// Calls to the server that holds the embedded database, over its private socket. A call is a POST to /calls, and both
// bodies are in V8's format, which keeps Dates and all else that a result holds.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { deserialize, serialize } from "node:v8";
import { type ErrorCode, GistqlError, messageOf } from "../lib/errors.ts";
import { packageFile } from "../lib/package-file.ts";
import type { Calls } from "./calls.ts";
import type { Demands } from "./settings.ts";

export interface Call {
  name: keyof Calls;
  args: unknown[];
  /** Absent for a command, which takes the server's settings. */
  demands?: Demands;
}

/** An error with no code is a fault of the server's. A server that is stopping still has the database. */
export type Reply = { result: unknown } | { error: { code?: ErrorCode; problem: string; field?: string } } | "stopping";

export const CALLS_PATH = "/calls";
export const VERSION_HEADER = "gistql-version";
/** The calls may change with any release, and V8's format with a release of Node. */
export const VERSION = `${JSON.parse(readFileSync(packageFile("package.json"), "utf8")).version}+v8.${serialize(0)[1]}`;

/** These calls wait until they are ended, and may be repeated. A server that stops does not wait for them. */
export const isWatch = (name: keyof Calls) => name === "work" || name === "watchJob";

/** Unlike TCP's, a Unix socket whose backlog is full refuses a connection. */
const agent = new Agent({ maxSockets: 64 });

/**
 * The body waits for the server's headers, which say that it takes the call. Until then nothing has been done, and so
 * the call can go elsewhere.
 */
export async function send(socketPath: string, call: Call, signal: AbortSignal): Promise<Reply | "gone"> {
  const body = bodyOf(call);
  const headers = { [VERSION_HEADER]: VERSION, "content-length": body.length, connection: "close" };
  const options = { socketPath, path: CALLS_PATH, method: "POST", headers, signal };
  // A failure reaches the promises below.
  const sending = request({ ...options, agent: isWatch(call.name) ? false : agent }).on("error", () => {});
  let isTaken = false;
  try {
    sending.flushHeaders();
    const [response] = (await once(sending, "response")) as [IncomingMessage];
    const version = response.headers[VERSION_HEADER];
    if (version !== VERSION) throw otherVersion(version, VERSION);
    if (response.statusCode !== 200) return "stopping";
    isTaken = true;
    sending.end(body);
    return deserialize(await buffer(response));
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof GistqlError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ECONNREFUSED") return "gone";
    if ((code === "ECONNRESET" || code === "EPIPE") && (!isTaken || isWatch(call.name))) return "stopping";
    const problem = `The server that holds the database did not answer: ${messageOf(error)}`;
    throw new GistqlError("DATABASE_UNAVAILABLE", problem);
  } finally {
    sending.destroy();
  }
}

export function otherVersion(server: unknown = "an older one", caller: unknown = "an older one"): GistqlError {
  return new GistqlError(
    "DATABASE_UNAVAILABLE",
    `The server that holds the database runs another version of gistql (${server}) than its caller (${caller}). ` +
      "Run both from one version, or stop the server.",
  );
}

function bodyOf(call: Call): Buffer {
  try {
    return serialize(asData(call));
  } catch (error) {
    throw new GistqlError("BAD_USER_INPUT", `is not plain data: ${messageOf(error)}`, "input");
  }
}

/** Reads a value as JSON would, which is how metadata is stored, but leaves Dates, and the numbers that are refused. */
function asData(value: unknown): unknown {
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  if ("toJSON" in value && typeof value.toJSON === "function") return asData(value.toJSON());
  if (Array.isArray(value)) return value.map(asData);
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, asData(inner)]));
}
