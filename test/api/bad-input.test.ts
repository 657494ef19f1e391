import { once } from "node:events";
import { request } from "node:http";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { startServer } from "../../src/api/server.ts";
import { useApi } from "../support/api.ts";
import { withStore } from "../support/http.ts";

const api = useApi();
const good = { text: "The ferry sank at dawn." };
const UNKNOWN_ID = "00000000-0000-4000-8000-000000000000";
const problemOf = ({ errors: [{ message, extensions }] }) => {
  expect(message).toContain(extensions.field);
  return [extensions.code, extensions.field];
};

beforeAll(async () => {
  await api.createEnglish("news");
  await api.add("news", [{ ...good, key: "a" }]);
});

it.each([
  [{ documents: [{ text: "" }, { text: " " }] }, "BAD_USER_INPUT", "documents[0].text"],
  [{ documents: [good, { text: "\0" }] }, "BAD_USER_INPUT", "documents[1].text"],
  [{ documents: [{ text: "a\0b." }] }, "BAD_USER_INPUT", "documents[0].text"],
  [{ documents: [{ text: "Cut \ud83d here." }] }, "BAD_USER_INPUT", "documents[0].text"],
  [{ documents: [{ ...good, title: "\0" }] }, "BAD_USER_INPUT", "documents[0].title"],
  [{ documents: [{ ...good, language: "English" }] }, "BAD_USER_INPUT", "documents[0].language"],
  [{ documents: [{ ...good, metadata: { id: 2 ** 60 } }] }, "BAD_USER_INPUT", "documents[0].metadata"],
  [{ documents: [] }, "BAD_USER_INPUT", "documents"],
  [{ documentIds: [UNKNOWN_ID] }, "BAD_USER_INPUT", "documents"],
  [{ documents: null, documentIds: [UNKNOWN_ID] }, "NOT_FOUND", "documentIds[0]"],
  [{ documents: null, documentIds: ["7"] }, "NOT_FOUND", "documentIds[0]"],
  [{ corpus: "nope" }, "NOT_FOUND", "corpus"],
  [{ corpus: "a\0" }, "BAD_USER_INPUT", "corpus"],
  [{ options: { sentences: 2, words: 50 } }, "BAD_USER_INPUT", "options.words"],
  [{ options: { words: -1 } }, "BAD_USER_INPUT", "options.words"],
  [{ options: { ratio: 1.5 } }, "BAD_USER_INPUT", "options.ratio"],
  [{ options: { query: " ? " } }, "BAD_USER_INPUT", "options.query"],
  [{ options: { query: "a\0" } }, "BAD_USER_INPUT", "options.query"],
  [{ options: { method: "HYBRID_MMR", query: "ferry" } }, "BAD_USER_INPUT", "options.query"],
  [{ options: { minRelevance: 0.3 } }, "BAD_USER_INPUT", "options.minRelevance"],
  [{ options: { query: "ferry", minRelevance: 2 } }, "BAD_USER_INPUT", "options.minRelevance"],
  [{ options: { encoder: "nope" } }, "NOT_FOUND", "options.encoder"],
  [{ corpus: "news", options: { encoder: "bert-base-uncased" } }, "BAD_USER_INPUT", "options.encoder"],
  [{ options: { method: "HYBRID_RANK", parameters: { lambda: 0.5 } } }, "BAD_USER_INPUT", "options.parameters.lambda"],
])("refuses to summarize %j", async (changes, code, field) => {
  const input = { documents: [good], ...changes };
  expect(
    problemOf(await api.send("query ($input: SummarizeInput!) { summarize(input: $input) { text } }", { input })),
  ).toEqual([code, field]);
});

it.each([
  [`{ document(id: "${UNKNOWN_ID}") { id } }`, "NOT_FOUND", "id"],
  ['{ corpus(name: "nope") { name } }', "NOT_FOUND", "name"],
  ['{ corpus(name: "news") { document(key: "\\u0000") { id } } }', "BAD_USER_INPUT", "key"],
  ['{ corpus(name: "news") { documents(after: "junk") { totalCount } } }', "BAD_USER_INPUT", "after"],
  ["{ corpora(first: -1) { totalCount } }", "BAD_USER_INPUT", "first"],
  ["{ corpora(first: 5000) { totalCount } }", "LIMIT_EXCEEDED", "first"],
  ['mutation { corpusCreate(name: "b", encoder: "nope") { name } }', "NOT_FOUND", "encoder"],
  ['mutation { corpusCreate(name: "news", encoder: "bert-base-uncased") { name } }', "BAD_USER_INPUT", "encoder"],
  ['mutation { documentsDelete(corpus: "news") { deleted } }', "BAD_USER_INPUT", "ids"],
  ['mutation { documentsDelete(corpus: "news", keys: ["a", "b"]) { deleted } }', "NOT_FOUND", "keys[1]"],
  [
    'mutation { documentsAdd(corpus: "b", documents: [{text: "Rain fell."}, {text: ""}]) { __typename } }',
    "BAD_USER_INPUT",
    "documents[1].text",
  ],
  [
    'mutation { documentsAdd(corpus: "news", documents: [{key: "k", text: "One."}, {key: "k", text: "Two."}]) { __typename } }',
    "BAD_USER_INPUT",
    "documents[1].key",
  ],
  [
    'mutation { documentsAdd(corpus: "news", documents: [{text: "One.", url: "a"}, {text: "One.", url: "b"}]) { __typename } }',
    "BAD_USER_INPUT",
    "documents[1].key",
  ],
])("refuses %s, and changes nothing", async (query, code, field) => {
  expect(problemOf(await api.send(query))).toEqual([code, field]);
  const { corpora } = await api.data("{ corpora { nodes { name revision documents { totalCount } } } }");
  expect(corpora.nodes).toEqual([{ name: "news", revision: 1, documents: { totalCount: 1 } }]);
});

it("refuses a time with no zone", async () => {
  const query = 'query ($at: DateTime) { corpus(name: "news") { clusters(updatedSince: $at) { totalCount } } }';
  const { errors } = await api.send(query, { at: "2026-03-01T08:30:00" });
  expect(errors[0]).toMatchObject({
    message: expect.stringMatching(/\$at.*zone/),
    extensions: { code: "BAD_USER_INPUT" },
  });
});

async function statusOf(url, headers, body = '{"query": "{ __typename }"}') {
  const call = request(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    agent: false,
  });
  const [response] = await once(call.end(body), "response");
  return response.resume().statusCode;
}

it("refuses broken JSON, and a host name that is not this machine's", async () => {
  expect(await statusOf(api.server.url, {}, "{")).toBe(400);
  expect(await statusOf(api.server.url, { host: "example.org" })).toBe(401);
});

it("needs a key where keys are set, and keys before it opens to other machines", async () => {
  const engine = withStore(api.engine, { commandSocket: undefined });
  const options = { host: "127.0.0.1", port: 0, apiKeys: ["secret"], onFault: console.error };
  const server = await startServer(engine, options);
  onTestFinished(server.stop);
  const offers = [{}, { authorization: "Bearer wrong" }, { authorization: "Bearer secret" }];
  expect(await Promise.all(offers.map((headers) => statusOf(server.url, headers)))).toEqual([401, 401, 200]);
  await expect(startServer(engine, { ...options, host: "0.0.0.0", apiKeys: [] })).rejects.toThrow("GISTQL_API_KEYS");
});
