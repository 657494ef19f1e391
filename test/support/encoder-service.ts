import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { startService } from "../../src/encoder/service/server.ts";
import { ENGLISH_MODEL, findModel } from "../../src/engine/encoding/models.ts";

/** The real service over an encoder, until it is stopped or the test ends. */
export async function serviceOver(encoder, options = {}) {
  const service = await startService(encoder, findModel, {
    host: "127.0.0.1",
    port: 0,
    apiKeys: [],
    defaultModel: ENGLISH_MODEL,
    ...options,
  });
  onTestFinished(service.stop);
  return { ...service, port: Number(new URL(service.url).port) };
}

/** The same encoder, but its batches wait until `release` is called. */
export function held(encoder) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const encode = (...call) => released.then(() => encoder.encode(...call));
  return { models: encoder.models, rerankers: encoder.rerankers, encode, release };
}

/** The sum of a metric's series whose name and labels begin like this. */
export async function metricOf({ url }, start, headers = {}) {
  const lines = (await (await fetch(`${url}/metrics`, { headers })).text()).split("\n");
  const series = lines.filter((line) => line.startsWith(`gistql_encoder_${start}`));
  return series.reduce((total, line) => total + Number(line.split(" ").at(-1)), 0);
}

/** A plain HTTP server until the test ends. `requests` has the paths that it was asked for. */
export async function listen(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** Stands before a real service. `spoil` may change a reply with embeddings, or answer in its place. */
export function proxyFor(service, spoil) {
  return listen(async (request, response) => {
    const body = (await text(request)) || undefined;
    const headers = { "content-type": "application/json" };
    const reply = await (await fetch(service.url + request.url, { method: request.method, headers, body })).json();
    if (body) await spoil(reply, response);
    if (!response.writableEnded) response.end(JSON.stringify(reply));
  });
}
