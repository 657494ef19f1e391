import { afterAll, expect, it, onTestFinished } from "vitest";
import { agreeOnModels, RemoteEncoder, splitCall } from "../../src/encoder/remote/client.ts";
import { toBase64 } from "../../src/encoder/service/protocol.ts";
import { expectNear } from "../support/assertions.ts";
import { held, listen, metricOf, proxyFor, serviceOver } from "../support/encoder-service.ts";
import { createEncoder, ENGLISH } from "../support/models.ts";

const encoder = createEncoder();
afterAll(() => encoder.close());

const TEXTS = ["Secret rain fell.", "Secret pumps ran."];
const locally = async (texts) =>
  (await encoder.encode(ENGLISH, texts)).map(({ vector, truncated }) => ({ vector, truncated }));

async function clientOf(services, { limits, ...options } = {}) {
  const notices = [];
  const client = await RemoteEncoder.open({
    urls: services.map(({ url }) => url),
    known: encoder.models,
    onModels: async () => {},
    onNotice: (text) => notices.push(text),
    limits: { probeMs: 30_000, ...limits },
    ...options,
  });
  onTestFinished(() => client.close());
  return Object.assign(client, { notices });
}

async function expectUnavailable(client, cause) {
  const error = await client.encode(ENGLISH, TEXTS).catch((error) => error);
  expect(error).toMatchObject({ code: "ENCODER_UNAVAILABLE", message: expect.stringContaining(cause) });
  expect([error.message, ...client.notices].join()).not.toMatch(/secret/i);
}

it("gives what a local encoder gives, also for texts that are empty or past the service's limit", async () => {
  const client = await clientOf([await serviceOver(encoder, { apiKeys: ["secret-key"] })], { key: "secret-key" });
  const texts = ["Rain fell.", "", "rain ".repeat(30_000).trim()];
  const embeddings = await client.encode(ENGLISH, texts);
  expect(embeddings).toEqual(await locally(texts));
  expect(embeddings.map(({ truncated }) => truncated)).toEqual([false, false, true]);
});

it("splits a large call over the replicas, and keeps its order", async () => {
  const services = [await serviceOver(encoder), await serviceOver(encoder)];
  const texts = Array.from({ length: 512 }, (_, at) => String(at));
  const embeddings = await (await clientOf(services)).encode(ENGLISH, texts);
  expect(await Promise.all(services.map((service) => metricOf(service, "texts_total")))).toEqual([256, 256]);
  for (const at of [0, 255, 256, 511]) {
    expectNear(embeddings[at].vector, [...(await locally([texts[at]]))[0].vector], 1e-6);
  }
});

it("keeps each request within the limit on a body, however its texts are escaped", () => {
  const parts = splitCall(Array(25).fill("\x01".repeat(100_000)));
  expect(parts.map((part) => part.length)).toEqual([10, 10, 5]);
  expect(JSON.stringify(parts[0]).length).toBeLessThan(8 * 2 ** 20);
});

it("takes turns with small calls, and goes on when a replica stops", async () => {
  const [first, second] = [await serviceOver(encoder), await serviceOver(encoder)];
  const client = await clientOf([first, second]);
  for (const text of TEXTS) await client.encode(ENGLISH, [text]);
  expect([await metricOf(first, "texts_total"), await metricOf(second, "texts_total")]).toEqual([1, 1]);
  await first.stop();
  for (const text of TEXTS) expect(await client.encode(ENGLISH, [text])).toEqual(await locally([text]));
  expect(client.notices).toEqual([expect.stringContaining(`${first.port} cannot be reached`)]);
});

const withVector = (vector) => (reply) => Object.assign(reply.data[1], { embedding: toBase64(vector) });
it.each([
  ["1 vectors for 2 texts", (reply) => reply.data.pop()],
  ["out of order", (reply) => reply.data.reverse()],
  ["does not have 384 dimensions", withVector(Float32Array.of(0, 1))],
  ["not finite", withVector(new Float32Array(384).fill(Number.NaN, 383))],
  ["not at unit length", withVector(new Float32Array(384))],
  ["another fingerprint", (reply) => Object.assign(reply, { fingerprint: "other" })],
  ["not a gistql encoder's", (_, response) => response.end(`<p>${TEXTS}</p>`)],
  ["answered 500", (_, response) => response.writeHead(500).end(JSON.stringify({ error: { message: TEXTS[0] } }))],
])("takes nothing from a reply with a fault: %s", async (cause, spoil) => {
  const service = await serviceOver(encoder);
  const faulty = await proxyFor(service, spoil);
  await expectUnavailable(await clientOf([faulty], { limits: { retryMs: 0 } }), cause);
  expect(await (await clientOf([faulty, service])).encode(ENGLISH, TEXTS)).toEqual(await locally(TEXTS));
  expect(faulty.requests.filter((path) => path === "/v1/embeddings")).toHaveLength(2);
});

it.each([429, 503])("tries again after %i", async (status) => {
  let refusals = 2;
  const refuse = (_, response) => refusals-- > 0 && response.writeHead(status, { "retry-after": "0.01" }).end();
  const client = await clientOf([await proxyFor(await serviceOver(encoder), refuse)]);
  expect(await client.encode(ENGLISH, TEXTS)).toEqual(await locally(TEXTS));
});

it("gives up on a replica that fails four times", async () => {
  const failing = await proxyFor(await serviceOver(encoder), (_, response) => response.writeHead(503).end());
  await expectUnavailable(await clientOf([failing]), "answered 503");
  expect(failing.requests.filter((path) => path === "/v1/embeddings")).toHaveLength(4);
});

it("gives up on a request that takes too long, and the service drops it", async () => {
  const service = await serviceOver(held(encoder));
  await expectUnavailable(await clientOf([service], { limits: { requestMs: 200, retryMs: 0 } }), "in time");
  await expect.poll(() => metricOf(service, "queue_requests"), { timeout: 30_000 }).toBe(0);
});

it("does not wait out a request to a replica that has fallen silent", async () => {
  const frozen = await listen(
    (_, response) =>
      frozen.requests.includes("/v1/embeddings") || response.end(JSON.stringify({ models: encoder.models })),
  );
  const limits = { probeMs: 500, probeEveryMs: 50, requestMs: 3_600_000 };
  await expectUnavailable(await clientOf([frozen], { limits }), "in time");
});

it("follows no redirect", async () => {
  const elsewhere = await listen((_, response) => response.end());
  const redirect = (_, response) => response.writeHead(307, { location: `${elsewhere.url}/v1/embeddings` }).end();
  for (const replica of [await listen(redirect), await proxyFor(await serviceOver(encoder), redirect)]) {
    await expectUnavailable(await clientOf([replica], { key: "secret-key", limits: { retryMs: 0 } }), "redirect");
  }
  expect(elsewhere.requests).toEqual([]);
});

it("names the setting at fault, but not the key", async () => {
  const { url } = await serviceOver(encoder, { apiKeys: ["right"] });
  await expectUnavailable(await clientOf([{ url }], { key: "secret-key" }), "GISTQL_ENCODER_KEY must be");
  await expectUnavailable(await clientOf([{ url: `${url}/v1` }], { key: "right" }), "without /v1");
  await expect(clientOf([{ url }], { key: "secret\nkey" })).rejects.toThrow(
    /^GISTQL_ENCODER_KEY: expected one key, of printable ASCII$/,
  );
  await expect(clientOf([{ url: url.replace("//", "//me:secret@") }])).rejects.toThrow("no user or password");
});

it("chooses the fingerprint that most replicas serve, and of equals the earliest", () => {
  const [old, fresh, other] = [
    { name: "a", fingerprint: "1" },
    { name: "a", fingerprint: "2" },
    { name: "b", fingerprint: "3" },
  ];
  expect(agreeOnModels([[old], [fresh], [fresh, other]], [old])).toEqual([fresh, other]);
  expect(agreeOnModels([[fresh], [old]], [old, other])).toEqual([fresh]);
  expect(agreeOnModels([[], [fresh]], [old, other])).toEqual([fresh, other]);
});
