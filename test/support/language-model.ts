import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeEach } from "vitest";

export const KEY = "sk-only-for-this-test";

export const says = (content, more = {}) => ({
  body: {
    choices: [
      {
        finish_reason: "stop",
        message: { content: typeof content === "string" ? content : JSON.stringify(content) },
        ...more,
      },
    ],
  },
});
export const prefers = (verdict, ...steps) => says({ reasoning: steps.length > 0 ? steps : ["See [1]."], verdict });
export const refuses = (status, message, headers) => ({ status, headers, body: { error: { message } } });

/**
 * An endpoint for what a real model cannot be made to do: fail, wait, or give one exact answer. A test sets `answer`,
 * which gets each call and gives its reply.
 */
export async function useEndpoint() {
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const [instructions, data] = body.messages.map(({ content }) => content);
    const call = { path: request.url, headers: request.headers, body, instructions, data, exhibit: JSON.parse(data) };
    endpoint.calls.push(Object.assign(call, { response }));
    const reply = await endpoint.answer(call);
    if (!reply) return;
    response.writeHead(reply.status ?? 200, reply.headers);
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const endpoint = {
    url,
    settings: { url, model: "editor", key: KEY, contextTokens: 8192, timeoutSeconds: 60, concurrency: 4 },
    /** Calls get no reply until the function that it returns is called. */
    hold(reply = prefers("A")) {
      let release;
      const released = new Promise((resolve) => {
        release = () => resolve(reply);
      });
      endpoint.answer = () => released;
      return release;
    },
  };
  beforeEach(() => void Object.assign(endpoint, { calls: [], answer: () => prefers("A") }));
  afterAll(() => server.close().closeAllConnections());
  return endpoint;
}
