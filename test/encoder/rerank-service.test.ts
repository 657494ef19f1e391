import { CohereClient, CohereClientV2 } from "cohere-ai";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { RemoteEncoder } from "../../src/encoder/remote/client.ts";
import { expectNear } from "../support/assertions.ts";
import { held, listen, metricOf, proxyFor, serviceOver } from "../support/encoder-service.ts";
import { createEncoder, ENGLISH, ENGLISH_RERANKER, MULTILINGUAL_RERANKER } from "../support/models.ts";

const encoder = createEncoder();
afterAll(() => encoder.close());

const model = "ms-marco-MiniLM-L6-v2";
const query = "When does the secret bridge open?";
const documents = ["Secret rain fell all night.", "The secret bridge opens on Monday.", "The bridge is made of steel."];
const locally = (texts = documents, question = query) => encoder.rerank(ENGLISH_RERANKER, question, texts);
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

describe("Cohere's client", { timeout: 900_000 }, () => {
  const optionsFor = ({ url }, token = "unused") => ({ baseUrl: url, token, maxRetries: 0 });
  const v1 = (...given) => new CohereClient(optionsFor(...given));
  const v2 = (...given) => new CohereClientV2(optionsFor(...given));

  it.each([
    ["v1", v1],
    ["v2", v2],
  ])("%s gets the best documents first, with the model's own scores", async (_, clientOf) => {
    const service = await serviceOver(encoder);
    const { results, meta } = await clientOf(service).rerank({ model, query, documents, topN: 2 });
    const logits = await locally();
    expect(results.map(({ index }) => index)).toEqual([1, 2]);
    expectNear(
      results.map(({ relevanceScore }) => Math.log(relevanceScore / (1 - relevanceScore))),
      logits.slice(1),
      1e-4,
    );
    expect(results[0].document).toBeUndefined();
    expect(meta).toEqual({ tokens: { inputTokens: 3 * (3 + 7) + 6 + 7 + 7 } });
    await eventually(() => metricOf(service, "request_seconds_count")).toBe(1);
  });

  it("v1 may send objects, name their fields, have them back, and leave out the model", async () => {
    const objects = [
      { id: "a", title: "The harbour", body: "It opens on Monday." },
      { id: "b", title: "The secret bridge", body: "It opens on Monday." },
      { id: "c", body: "Rain fell." },
    ];
    const request = { query, documents: objects, rankFields: ["title", "body"], returnDocuments: true };
    const reply = await v1(await serviceOver(encoder)).rerank(request);
    expect(reply.model).toBe(MULTILINGUAL_RERANKER);
    expect(reply.results.map(({ document }) => document)).toEqual([objects[1], objects[0], objects[2]]);
  });

  it("is told of a document that was cut, and gets the same for text that is untidy", async () => {
    const given = ["rain ".repeat(600), "The secret  bridge\r\nopens on Monday. "];
    const client = v2(await serviceOver(encoder));
    const { results, meta } = await client.rerank({
      model,
      query: ` ${query}\n`,
      documents: given,
      maxTokensPerDoc: 4096,
    });
    expect(results).toMatchObject([
      { index: 1, truncated: false, logit: (await locally([documents[1]]))[0] },
      { index: 0, truncated: true },
    ]);
    expect(meta.warnings).toEqual([expect.stringContaining("512 tokens")]);
  });

  it("needs one of the service's keys", async () => {
    const service = await serviceOver(encoder, { apiKeys: ["right"] });
    for (const clientOf of [v1, v2]) {
      await expect(clientOf(service, "wrong").rerank({ model, query, documents })).rejects.toMatchObject({
        statusCode: 401,
      });
      expect((await clientOf(service, "right").rerank({ model, query, documents })).results).toHaveLength(3);
    }
  });

  it("shares the queue, where each request keeps its own query", async () => {
    const waiting = held(encoder);
    const service = await serviceOver(waiting, { queue: 3 });
    const questions = [query, "What fell?", "What is the bridge made of?"];
    const replies = Promise.all(questions.map((query) => v2(service).rerank({ model, query, documents })));
    await eventually(() => metricOf(service, "queue_requests")).toBe(3);
    await expect(v2(service).rerank({ model, query, documents })).rejects.toMatchObject({ statusCode: 429 });
    waiting.release();
    expect((await replies).map(({ results }) => results[0].index)).toEqual([1, 0, 2]);
  });
});

it.each([
  [{ model: "rerank-v3.5" }, 404, "model"],
  [{ model: ENGLISH }, 404, "model"],
  [{ query: undefined }, 400, "query"],
  [{ query: " \n" }, 400, "query"],
  [{ query: "secret ".repeat(1500) }, 413, "query"],
  [{ documents: [] }, 400, "documents"],
  [{ documents: "secret" }, 400, "documents"],
  [{ documents: Array(2049).fill("secret") }, 413, "documents"],
  [{ documents: ["secret", null] }, 400, "documents[1]"],
  [{ documents: [{ secret: "secret" }] }, 400, "documents[0]"],
  [{ documents: [{ text: 1 }] }, 400, "documents[0]"],
  [{ documents: ["secret \ud800"] }, 400, "documents[0]"],
  [{ documents: ["secret ".repeat(15_000)] }, 413, "documents[0]"],
  [{ top_n: 0 }, 400, "top_n"],
  [{ rank_fields: [] }, 400, "rank_fields"],
  [{ max_tokens_per_doc: 100 }, 400, "max_tokens_per_doc"],
])("refuses bad request %#, by its field and without quoting it", async (change, status, param) => {
  const response = await fetch(`${(await serviceOver(encoder)).url}/v2/rerank`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ model, query, documents, ...change }),
  });
  const { error } = await response.json();
  expect([response.status, error.param]).toEqual([status, param]);
  expect(error.message).not.toMatch(/secret/i);
});

describe("gistql's own client", { timeout: 900_000 }, () => {
  async function clientOf(...services) {
    const notices = [];
    const client = await RemoteEncoder.open({
      urls: services.map(({ url }) => url),
      known: [],
      onModels: async () => {},
      onNotice: (text) => notices.push(text),
      limits: { probeMs: 30_000, retryMs: 0 },
    });
    onTestFinished(() => client.close());
    return Object.assign(client, { notices });
  }

  /** Its /info is that of a release without rerankers, and it has no other route. */
  const olderService = () =>
    listen((request, response) => {
      response.statusCode = request.url === "/info" ? 200 : 404;
      response.end(JSON.stringify({ models: encoder.models }));
    });

  it("gives what a local reranker gives, over several requests and past the service's limits", async () => {
    const client = await clientOf(await serviceOver(encoder), await serviceOver(encoder));
    expect([client.models, client.rerankers]).toEqual([encoder.models, encoder.rerankers]);
    await client.load(ENGLISH_RERANKER);
    const texts = [...Array.from({ length: 300 }, (_, at) => String(at)), "", "rain ".repeat(30_000).trim()];
    expectNear(await client.rerank(ENGLISH_RERANKER, query, texts), await locally(texts), 1e-5);
    const long = "why ".repeat(3000).trim();
    expectNear(await client.rerank(ENGLISH_RERANKER, long, documents), await locally(documents, long), 1e-5);
  });

  it("finds no rerankers on an older service, and asks only the newer of two", async () => {
    const older = await olderService();
    const alone = await clientOf(older);
    expect([alone.models, alone.rerankers]).toEqual([encoder.models, []]);
    await expect(alone.rerank(ENGLISH_RERANKER, query, documents)).rejects.toMatchObject({
      code: "ENCODER_UNAVAILABLE",
    });

    const mixed = await clientOf(older, await serviceOver(encoder));
    for (const _ of [1, 2]) expectNear(await mixed.rerank(ENGLISH_RERANKER, query, documents), await locally(), 1e-5);
    expect(new Set(older.requests)).toEqual(new Set(["/info"]));
    expect([...alone.notices, ...mixed.notices]).toEqual([]);
  });

  it.each([
    ["another fingerprint", (reply) => Object.assign(reply, { fingerprint: "other" })],
    ["one score for each text", (reply) => reply.results.pop()],
    ["one score for each text", (reply) => Object.assign(reply.results[0], { index: 0 })],
    ["not a gistql encoder's", (reply) => Object.assign(reply.results[0], { logit: null })],
  ])("takes no spoiled reply (%s), and tries another replica", async (cause, spoil) => {
    const service = await serviceOver(encoder);
    const spoiling = await proxyFor(service, spoil);
    await expect((await clientOf(spoiling)).rerank(ENGLISH_RERANKER, query, documents)).rejects.toThrow(cause);
    expectNear(
      await (await clientOf(spoiling, service)).rerank(ENGLISH_RERANKER, query, documents),
      await locally(),
      1e-5,
    );
  });
});
