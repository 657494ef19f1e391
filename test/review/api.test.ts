import { describe, expect, it, vi } from "vitest";
import { LIMITS } from "../../src/api/limits/limits.ts";
import { useApi } from "../support/api.ts";
import { asDocuments, floods } from "../support/examples.ts";
import { serverOver } from "../support/http.ts";
import { sql, tablesHolding } from "../support/jobs.ts";
import { KEY, prefers, refuses, useEndpoint } from "../support/language-model.ts";

const endpoint = await useEndpoint();
const api = useApi({ llm: endpoint.settings });

const OPTIONS = { method: "LEAD", sentences: 1, exclude: [{ documentIndex: 0, index: 0 }] };
const QUERY = `query ($input: SummarizeInput!, $language: String) { summarize(input: $input) {
  text rationale(language: $language) { coverage review { reasoning verdict model cached
    citations { number documentIndex sentence { index text } } } } } }`;
const variablesFor = (input, language) => ({ input: { options: OPTIONS, ...input }, language });
const review = async (...args) => (await api.data(QUERY, variablesFor(...args))).summarize.rationale.review;
const calls = (count) => vi.waitFor(() => expect(endpoint.calls).toHaveLength(count), 10_000);
const countKept = async () => (await sql(api, 'SELECT 1 FROM "Review"')).length;

async function store(corpus, ...documents) {
  await api.createEnglish(corpus);
  return { documentIds: (await api.add(corpus, documents)).documents.map(({ id }) => id) };
}
const report = (key, more) => ({ key, text: `The ${key} opened. It closed at noon.`, ...more });

it("gives a review with its citations, and calls the model only for that field", async () => {
  const documents = asDocuments("Rain fell. Roads closed.", "Trains stopped.");
  await api.summarize({ documents, options: OPTIONS }, "rationale { text baseline { text } }");
  expect(await api.data("{ reviewModel }")).toEqual({ reviewModel: "editor" });
  expect(endpoint.calls).toEqual([]);
  endpoint.answer = () => prefers("A", "Neither has [3] or [4].");
  expect(await review({ documents })).toEqual({
    reasoning: "Neither has [3] or [?].",
    verdict: "SUMMARY",
    model: "editor",
    cached: false,
    citations: [{ number: 3, documentIndex: 1, sentence: { index: 0, text: "Trains stopped." } }],
  });
});

it("loses only the review when the endpoint fails, and logs neither key nor text", async () => {
  endpoint.answer = ({ headers, data }) => refuses(401, `${headers.authorization} ${data}`);
  const { post, lines } = await serverOver(api.engine);
  const { json, text } = await post(QUERY, variablesFor({ documents: asDocuments(floods[0]) }));
  expect(json.data.summarize).toEqual({
    text: expect.any(String),
    rationale: { coverage: expect.any(Number), review: null },
  });
  expect(json.errors).toMatchObject([
    { path: ["summarize", "rationale", "review"], extensions: { code: "LLM_UNAVAILABLE" } },
  ]);
  expect(JSON.stringify(lines)).toContain("refused the key");
  expect(JSON.stringify(lines)).not.toMatch(/river/i);
  expect(text + JSON.stringify(lines)).not.toContain(KEY);
});

describe("the cache", () => {
  it("keeps a review of stored documents, for that prompt and those texts", async () => {
    const stored = await store("kept", report("mill", { title: "Cối xay 🌾", text: "Cối xay mở cửa 🌾. It closed." }));
    const first = await review(stored);
    expect(await review(stored)).toEqual({ ...first, cached: true });
    expect((await review(stored, "vi")).cached).toBe(false);
    const query = { ...OPTIONS, method: "LEXICAL_COVERAGE", query: "closed" };
    expect((await review({ ...stored, options: query })).cached).toBe(false);
    expect(endpoint.calls).toHaveLength(3);
  });

  it("keeps none of given text, under NONE, or after a failure", async () => {
    const stored = await store("kept", report("dock"));
    const before = await countKept();
    await review({ documents: [report("yard")] });
    await review({ ...stored, cache: "NONE" });
    endpoint.answer = () => refuses(500, "");
    await api.send(QUERY, variablesFor(stored));
    expect([await countKept(), endpoint.calls.length]).toEqual([before, 3]);
  });

  const secret = report("lighthouse");
  describe.each([
    ["deleted", () => api.data('mutation { documentsDelete(corpus: "private", keys: ["lighthouse"]) { deleted } }')],
    ["replaced", () => api.add("private", [{ ...report("pier"), key: "lighthouse" }])],
    ["gone with its corpus", () => api.data('mutation { corpusDelete(name: "private") { deleted } }')],
  ])("leaves no table with the text of a document that is %s", (_, remove) => {
    const TRACES = "The lighthouse opened";
    const quoting = prefers("A", `B has “${TRACES}”.`);
    const storeBoth = async () => ({
      documentIds: [
        ...(await store("kept", report("mine"))).documentIds,
        ...(await store("private", secret)).documentIds,
      ],
    });

    it("after its review", async () => {
      endpoint.answer = () => quoting;
      await review(await storeBoth());
      expect(await tablesHolding(api, TRACES)).toEqual(["Document", "Review"]);
      const before = await countKept();
      await remove();
      expect([await tablesHolding(api, TRACES), await countKept()]).toEqual([[], before - 1]);
    });

    it("during its review", async () => {
      const release = endpoint.hold(quoting);
      const reviewing = review(await storeBoth());
      await calls(1);
      await remove();
      release();
      expect((await reviewing).reasoning).toContain(TRACES);
      expect(await tablesHolding(api, TRACES)).toEqual([]);
    });
  });
});

it("shares a call between equal requests, and ends it when the last of them leaves", async () => {
  const { post, lines } = await serverOver(api.engine);
  const variables = variablesFor({ documents: [report("ferry")] });
  const joined = vi.spyOn(api.engine.reviewer.calls, "join");
  async function begin(count) {
    joined.mockClear();
    const clients = Array.from({ length: count }, () => new AbortController());
    const replies = clients.map(({ signal }) => post(QUERY, variables, {}, signal).catch(() => "left"));
    await vi.waitFor(() => expect(joined).toHaveBeenCalledTimes(count), 10_000);
    return { clients, replies };
  }

  const release = endpoint.hold();
  const { clients, replies } = await begin(3);
  clients[0].abort();
  await vi.waitFor(() => expect(joined.mock.calls.some(([, , signal]) => signal.aborted)).toBe(true), 10_000);
  release();
  const verdicts = (await Promise.all(replies)).map((reply) => reply.json?.data.summarize.rationale.review.verdict);
  expect([verdicts, endpoint.calls.length]).toEqual([[undefined, "SUMMARY", "SUMMARY"], 1]);

  endpoint.hold();
  const second = await begin(2);
  await calls(2);
  for (const client of second.clients) client.abort();
  await vi.waitFor(() => expect(endpoint.calls[1].response.destroyed).toBe(true), 10_000);
  expect(lines.filter(({ level }) => level === "error")).toEqual([]);
});

it("makes a limited number of calls for a page of clusters, and the rest when asked again", async () => {
  await store("page", ...Array.from({ length: LIMITS.reviews + 3 }, (_, at) => report(`gate ${at}`)));
  const query = `query ($options: SummaryOptions) { corpus(name: "page") { clusters { nodes {
    summary(options: $options) { text rationale { review { cached } } } } } } }`;
  const { data, errors } = await api.send(query, { options: OPTIONS });
  expect(endpoint.calls).toHaveLength(LIMITS.reviews);
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(Array(3).fill("LIMIT_EXCEEDED"));
  expect(data.corpus.clusters.nodes.every(({ summary }) => summary.text)).toBe(true);
  await api.data(query, { options: OPTIONS });
  expect(endpoint.calls).toHaveLength(LIMITS.reviews + 3);
});

it("gives a read-only key the cached reviews alone", async () => {
  const { post } = await serverOver(api.engine, { apiKeys: ["writer"], readKeys: ["reader"] });
  const variables = variablesFor(await store("kept", report("museum")));
  const as = (key) => post(QUERY, variables, { authorization: `Bearer ${key}` });
  expect([(await as("reader")).code, endpoint.calls.length]).toEqual(["FORBIDDEN", 0]);
  await as("writer");
  expect((await as("reader")).json.data.summarize.rationale.review.cached).toBe(true);
});

it("misses the cache under another model, and says when there is none", async () => {
  const stored = await store("kept", report("school"));
  await review(stored);
  await api.restart({ llm: { ...endpoint.settings, model: "other" } });
  expect(await review(stored)).toMatchObject({ model: "other", cached: false });
  await api.restart({ llm: undefined });
  expect(await api.data("{ reviewModel }")).toEqual({ reviewModel: null });
  expect((await api.send(QUERY, variablesFor(stored))).errors[0].message).toContain("not configured");
});
