import { resolve } from "node:path";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { beforeAll, describe, expect, it } from "vitest";
import { LIMITS } from "../../src/api/limits/limits.ts";
import { useApi } from "../support/api.ts";
import { asDocuments, floods, pumps } from "../support/examples.ts";
import { call, serverOver } from "../support/http.ts";
import { eventually } from "../support/jobs.ts";
import { agentOver } from "../support/mcp.ts";

const api = useApi();
const agentOf = ({ origin }, mode, headers) =>
  agentOver(new StreamableHTTPClientTransport(new URL("/mcp", origin), { requestInit: { headers } }), mode);
const post = ({ origin }, headers, body = { jsonrpc: "2.0", id: 1, method: "tools/list" }) =>
  call(`${origin}/mcp`, { body, headers: { accept: "application/json, text/event-stream", ...headers } });

beforeAll(async () => {
  await api.createEnglish("news");
  const stored = floods.map((text, at) => ({ text, key: `${at}`, url: `https://example.org/${at}`, cluster: "flood" }));
  await api.add("news", stored);
});

describe.each(["auto", "legacy"])("a client in %s mode", (mode) => {
  it("gets the API's summary for a question, with its sources", async () => {
    const { use } = await agentOf(await serverOver(api.engine), mode);
    const documents = floods.map((text, at) => ({ text, title: `Report ${at}`, url: `https://example.org/${at}` }));
    const options = { query: "When will the trains run?", tokens: 60 };
    const { structuredContent, content } = await use("summarize", { documents, ...options });
    expect(structuredContent.text).toBe((await api.summarize({ documents, options })).text);
    expect(structuredContent.text).toContain("Trains");
    for (const { source, text, sentences } of structuredContent.passages) {
      const { title, url, text: whole } = documents[source.documentIndex];
      expect(source).toMatchObject({ title, url });
      expect(content[0].text).toContain(`[${source.documentIndex + 1}] ${title} | ${url}\n${text}`);
      for (const { start, end, text } of sentences) expect(whole.slice(start, end)).toBe(text);
    }
  });

  it("finds its way to a stored cluster with a read-only key", async () => {
    const server = await serverOver(api.engine, { apiKeys: ["writer"], readKeys: ["reader"] });
    const { use, refusalOf } = await agentOf(server, mode, { authorization: "Bearer reader" });
    const { corpora } = (await use("list_corpora")).structuredContent;
    expect(corpora).toEqual([{ name: "news", documentCount: 3, clusterCount: 1 }]);
    const { clusters } = (await use("list_clusters", { corpus: "news" })).structuredContent;
    expect(clusters).toMatchObject([{ key: "flood" }]);
    const { text, passages } = (await use("summarize_cluster", { corpus: "news", cluster: "flood" })).structuredContent;
    expect(text).toContain("400 homes");
    expect(passages[0].source.url).toBe(`https://example.org/${passages[0].source.key}`);
    expect(await refusalOf("summarize_cluster", { corpus: "news", cluster: "fire" })).toMatch(/^NOT_FOUND: .*"fire"/);
  });
});

it("pages a long list", async () => {
  await api.createEnglish("pumps");
  const stored = pumps(101)
    .split("\n")
    .map((text, at) => ({ text, cluster: `${at}` }));
  await api.add("pumps", stored);
  const { use } = await agentOf(await serverOver(api.engine));
  const first = (await use("list_clusters", { corpus: "pumps" })).structuredContent;
  const second = (await use("list_clusters", { corpus: "pumps", after: first.after })).structuredContent;
  expect(new Set([...first.clusters, ...second.clusters].map(({ key }) => key)).size).toBe(101);
  expect(second.after).toBeUndefined();
});

it("reads no file, and names the cause of bad input", async () => {
  const { argumentsOf, refusalOf } = await agentOf(await serverOver(api.engine));
  const documents = asDocuments(floods[0]);
  expect(argumentsOf("summarize")).not.toHaveProperty("files");
  expect(await refusalOf("summarize", { documents, files: [resolve("README.md")] })).toContain("files");
  expect(await refusalOf("summarize", { documents, words: 0 })).toMatch(/words.*must be 1 or more/);
  expect(await refusalOf("summarize", { documents, words: 9, tokens: 9 })).toMatch(/^BAD_USER_INPUT: tokens: give one/);
});

it("is behind the server's guards on keys, hosts and origins", async () => {
  const [open, keyed] = [await serverOver(api.engine), await serverOver(api.engine, { apiKeys: ["writer"] })];
  const replies = await Promise.all([
    post(open),
    post(open, { host: "app.example" }),
    post(open, { origin: "https://app.example" }),
    post(keyed),
    post(keyed, { authorization: "Bearer wrong" }),
    post(keyed, { authorization: "Bearer writer" }),
    open.get("/mcp", { accept: "text/event-stream" }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([200, 401, 403, 401, 401, 200, 405]);
});

it("is under the server's limits, and gives its place back", async () => {
  const server = await serverOver(api.engine, { limits: { ...LIMITS, bodyBytes: 50_000, cost: 2000 } });
  expect(await post(server, {}, { text: "a".repeat(50_000) })).toMatchObject({ status: 413, code: "LIMIT_EXCEEDED" });
  expect(await post(server, {}, [{ jsonrpc: "2.0", id: 1, method: "ping" }])).toMatchObject({ status: 400 });
  const { refusalOf } = await agentOf(server);
  const refusalFor = (count) => refusalOf("summarize", { documents: asDocuments(pumps(count)), method: "LEAD" });
  expect(await refusalFor(10)).toBeFalsy();
  // The arguments alone are within the limit. The work on them is not.
  expect(await refusalFor(250)).toMatch(/^LIMIT_EXCEEDED: A request may have a cost of at most 2,000/);
  await eventually(async () => expect(await server.metric("in_flight")).toBe(0));
});

it("keeps a fault's message for the log", async () => {
  const server = await serverOver({ ...api.engine, summarize: () => Promise.reject(new Error("SELECT secret")) });
  const { refusalOf } = await agentOf(server);
  expect(await refusalOf("summarize", { documents: asDocuments("Rain fell.") })).toMatch(/^The server failed/);
  expect(server.lines.filter(({ level }) => level === "error")).toHaveLength(1);
});
