import { describe, expect, it } from "vitest";
import { readSettings } from "../../src/engine/settings.ts";
import { useApi } from "../support/api.ts";
import { serviceOver } from "../support/encoder-service.ts";
import { call, serverOver } from "../support/http.ts";

const bearer = (key) => ({ authorization: `Bearer ${key}` });
const KEYS = { apiKeys: ["writer"], readKeys: ["reader"] };
const CREATE = 'corpusCreate(name: "forbidden") { name }';
const READ = `/graphql?query=${encodeURIComponent("{ corpora { totalCount } }")}`;

const api = useApi();
const expectNoWrite = async () =>
  expect((await api.send('{ corpus(name: "forbidden") { name } }')).errors[0].extensions.code).toBe("NOT_FOUND");

describe("a read-only key", () => {
  it.each([
    { query: `mutation { ${CREATE} }` },
    { query: `# query\n,mutation query { query: ${CREATE} }` },
    { query: `query A { __typename } mutation B { ${CREATE} }`, operationName: "B" },
    { query: `fragment F on Mutation { ${CREATE} } mutation { ... { ...F } }` },
  ])("cannot run %j", async (body) => {
    const { url } = await serverOver(api.engine, KEYS);
    expect(await call(url, { body, headers: bearer("reader") })).toMatchObject({ status: 403, code: "FORBIDDEN" });
    await expectNoWrite();
  });

  it("cannot write by GET, in a batch, or with one query in the URL and another in the body", async () => {
    const server = await serverOver(api.engine, KEYS);
    const [query, headers] = [`mutation { ${CREATE} }`, bearer("reader")];
    const replies = await Promise.all([
      server.get(`/graphql?query=${encodeURIComponent(query)}`, headers),
      call(server.url, { body: [{ query }], headers }),
      call(server.origin + READ, { body: { query }, headers }),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([405, 400, 403]);
    await expectNoWrite();
  });

  it("reads, where a full key also writes", async () => {
    const { url, post } = await serverOver(api.engine, KEYS);
    const body = { query: `query A { __typename } mutation B { ${CREATE} }`, operationName: "A" };
    expect((await call(url, { body, headers: bearer("reader") })).json).toEqual({ data: { __typename: "Query" } });
    const { json } = await post('mutation { corpusCreate(name: "allowed") { name } }', {}, bearer("writer"));
    expect(json.data.corpusCreate.name).toBe("allowed");
  });

  it("stays read-only if both lists have it, and alone still shuts out callers with no key", async () => {
    const { apiKeys, readKeys } = readSettings({ GISTQL_API_KEYS: "a, b", GISTQL_READ_KEYS: "b" });
    const both = await serverOver(api.engine, { apiKeys, readKeys });
    expect((await both.post(`mutation { ${CREATE} }`, {}, bearer("b"))).code).toBe("FORBIDDEN");
    expect((await (await serverOver(api.engine, { readKeys })).post("{ __typename }")).status).toBe(401);
  });
});

it("guards the metrics with keys, but not the probes", async () => {
  const { get } = await serverOver(api.engine, KEYS);
  const replies = await Promise.all([{}, bearer("wrong"), bearer("reader")].map((key) => get("/metrics", key)));
  expect(replies.map(({ status }) => status)).toEqual([401, 401, 200]);
  expect((await get("/health")).status).toBe(200);
  expect((await get("/ready")).json.database).toBe("ok");
});

it.each([
  [{ origin: "https://elsewhere.example" }, 403],
  [{ origin: "http://127.0.0.1:1" }, 403],
  [{ origin: "null" }, 403],
  [{ "sec-fetch-site": "same-site" }, 403],
  [{ "sec-fetch-site": "cross-site" }, 403],
  [{ host: "rebound.example", origin: "http://rebound.example", "sec-fetch-site": "same-origin" }, 401],
  [{ host: "localhost.rebound.example", "x-forwarded-host": "localhost" }, 401],
])("lets a page that sends %j neither read nor write, on either service", async (headers, status) => {
  const server = await serverOver(api.engine);
  const service = await serviceOver({ models: await api.engine.encoders() });
  const replies = await Promise.all([
    server.post(`mutation { ${CREATE} }`, {}, headers),
    call(server.url, { method: "OPTIONS", headers }),
    ...[READ, "/metrics", "/ready", "/health"].map((path) => server.get(path, headers)),
    call(`${service.url}/v1/embeddings`, { body: { model: "all-MiniLM-L6-v2", input: "Rain fell." }, headers }),
    ...["/info", "/v1/models", "/metrics", "/ready"].map((path) => call(service.url + path, { headers })),
  ]);
  expect(new Set(replies.map((reply) => reply.status))).toEqual(new Set([status]));
  expect(replies.flatMap((reply) => Object.keys(reply.headers)).join()).not.toContain("access-control");
  await expectNoWrite();
});

it("takes no form, which an old browser sends with no origin", async () => {
  const { post, get } = await serverOver(api.engine);
  const headers = { "content-type": "text/plain" };
  expect((await post(`mutation { ${CREATE} }`, {}, headers)).status).toBe(400);
  expect((await get(READ, headers)).status).toBe(400);
  await expectNoWrite();
});

it("answers its own page, and a link to that page from anywhere", async () => {
  const { origin, post, get } = await serverOver(api.engine);
  expect((await post("{ __typename }", {}, { origin })).status).toBe(200);
  expect((await get(READ, { "sec-fetch-site": "same-origin" })).json.data.corpora).toBeDefined();
  expect((await get("/", { "sec-fetch-site": "cross-site" })).status).toBe(200);
});

it.each([
  [{ host: "gist.example", origin: "https://gist.example" }, 200],
  [{ "x-forwarded-host": "gist.example", origin: "http://gist.example" }, 200],
  [{ origin: "https://gist.example", "sec-fetch-site": "same-origin" }, 200],
  [{ host: "gist.example", origin: "https://elsewhere.example" }, 403],
])("behind a proxy with keys, answers %j with %i", async (headers, status) => {
  const { post } = await serverOver(api.engine, KEYS);
  expect((await post("{ __typename }", {}, { ...headers, ...bearer("writer") })).status).toBe(status);
});
