import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { startServer } from "../../src/api/server.ts";
import { createLog } from "../../src/lib/log.ts";

/** The engine, with some parts of its store replaced. */
export const withStore = (engine, parts) => ({
  ...engine,
  store: async () => ({ ...(await engine.store()), ...parts }),
});

/** One more server over an engine, until the test ends. `lines` is its log. */
export async function serverOver(engine, options = {}) {
  const lines = [];
  const log = createLog("server", "debug", { write: (line) => lines.push(JSON.parse(line)) });
  const settings = { host: "127.0.0.1", port: 0, apiKeys: [], log, ...options };
  const server = await startServer(withStore(engine, { commandSocket: undefined }), settings);
  onTestFinished(server.stop);
  const { origin } = new URL(server.url);
  return {
    ...server,
    origin,
    lines,
    get: (path, headers) => call(origin, { path, headers }),
    post: (query, variables, headers, signal) => call(server.url, { body: { query, variables }, headers, signal }),
    /** The sum of the series that begin like this. */
    async metric(start) {
      const series = (await call(`${origin}/metrics`)).text
        .split("\n")
        .filter((line) => line.startsWith(`gistql_${start}`));
      return series.reduce((total, line) => total + Number(line.split(" ").at(-1)), 0);
    },
  };
}

/** Unlike fetch, it sends any header and any path. */
export async function call(url, { body, headers, ...options } = {}) {
  const sending = request(url, {
    method: body === undefined ? "GET" : "POST",
    headers: { "content-type": "application/json", ...headers },
    ...options,
  });
  const isRaw = typeof body === "string" || Buffer.isBuffer(body);
  const [response] = await once(sending.end(isRaw ? body : JSON.stringify(body)), "response");
  const reply = await text(response);
  const json = /json/.test(response.headers["content-type"]) ? JSON.parse(reply) : {};
  const error = json.errors?.[0] ?? json.error;
  const code = error?.extensions?.code ?? error?.code;
  return { status: response.statusCode, headers: response.headers, text: reply, json, code, message: error?.message };
}
