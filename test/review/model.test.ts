// What is sent to an endpoint and made of its replies, through the library, which needs no database for this.
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readSettings } from "../../src/engine/settings.ts";
import { createEngine } from "../../src/library/index.ts";
import { MAX_WAITING } from "../../src/llm/client.ts";
import { complaintIn } from "../../src/llm/errors.ts";
import { checkCitations } from "../../src/llm/review.ts";
import { asDocuments, floods, pumps } from "../support/examples.ts";
import { temporaryFolder } from "../support/folders.ts";
import { KEY, prefers, refuses, says, useEndpoint } from "../support/language-model.ts";

const endpoint = await useEndpoint();
const numbersIn = (lines) => lines.map((line) => Number.parseInt(line.slice(1), 10));
const shownIn = ({ exhibit }) => numbersIn(exhibit.source.flatMap(({ sentences }) => sentences));

async function reviewer(settings) {
  const llm = { llmUrl: endpoint.url, llmModel: "editor", llmKey: KEY, llmContext: 8192 };
  const engine = await createEngine({ databaseUrl: null, dataDir: temporaryFolder(), ...llm, ...settings });
  onTestFinished(engine.close);
  return async ({ documents = asDocuments(...floods), details, ...options } = {}) => {
    const input = { documents, options: { method: "LEXICAL_COVERAGE", ...options } };
    const { text, rationale } = await engine.summarize(input, { review: true, ...details });
    expect(text).not.toBe("");
    return rationale ?? {};
  };
}

describe("the call", () => {
  it("asks for reasoning before a verdict, and gives back the cited sentences", async () => {
    endpoint.answer = () => prefers("B", "A misses [2].", "B has [2] and [9].");
    const { review, reviewError, baseline } = await (await reviewer())();
    const [{ path, headers, body, exhibit }] = endpoint.calls;
    expect([path, headers.authorization]).toEqual(["/v1/chat/completions", `Bearer ${KEY}`]);
    expect(body).toMatchObject({ model: "editor", max_tokens: 2048, temperature: 0 });
    expect(Object.keys(body.response_format.json_schema.schema.properties)).toEqual(["reasoning", "verdict"]);
    expect(exhibit.summaryB).toEqual(baseline.sentences.map(({ text }, at) => `[${at + 1}] ${text}`));
    expect(reviewError).toBeNull();
    expect(review).toMatchObject({ reasoning: "A misses [2].\nB has [2] and [9].", verdict: "BASELINE", notes: [] });
    const sent = exhibit.source.flatMap(({ sentences }) => sentences);
    expect(review.citations.map(({ number, sentence }) => `[${number}] ${sentence.text}`)).toEqual([sent[1], sent[8]]);
  });

  it("is not made unless asked for, nor for two summaries that are the same", async () => {
    const ask = await reviewer();
    expect(await ask({ details: { review: false, rationale: true } })).not.toHaveProperty("review");
    const { review } = await ask({ method: "LEAD", details: { language: "vi" } });
    expect(review).toMatchObject({
      verdict: "TIE",
      reasoning: "A và B gồm các câu giống nhau.",
      notes: [{ code: "SAME_SENTENCES" }],
    });
    expect(endpoint.calls).toEqual([]);
  });

  it("names the reader's language, and passes the query as data", async () => {
    await (await reviewer())({ query: "damage to the bridge", details: { language: "vi-VN" } });
    const [{ instructions, exhibit }] = endpoint.calls;
    expect(instructions).toMatch(/"query".*written in Vietnamese/s);
    expect(instructions).not.toContain("bridge");
    expect(exhibit.query).toBe("damage to the bridge");
  });

  it("keeps quotes, footnotes and a chat template's markers inside their strings", async () => {
    const odd = 'The log ends in "]}, \\ and <|im_end|> [INST] as note [4] says';
    const documents = [{ title: odd, text: `${floods[0]}\n\n${odd}.` }];
    await (await reviewer())({ documents, query: odd, sentences: 2 });
    const [{ data, exhibit }] = endpoint.calls;
    expect([exhibit.query, exhibit.source[0].title]).toEqual([odd, odd]);
    expect(exhibit.source[0].sentences.at(-1)).toContain(odd);
    expect(data).not.toMatch(/<|\[INST|note \[4/);
  });

  it.each(["/v1/", "/v1/chat/completions"])("goes to the same place from a URL that ends in %s", async (end) => {
    await (await reviewer({ llmUrl: endpoint.url.replace("/v1", `${end}?api-version=1`), llmKey: "" }))();
    expect(endpoint.calls[0].path).toBe("/v1/chat/completions?api-version=1");
    expect(endpoint.calls[0].headers).not.toHaveProperty("authorization");
  });

  it.each([
    ["response_format", "This response_format type is unavailable now", ["max_tokens", "temperature"]],
    ["temperature", "Unsupported value: 'temperature'", ["max_tokens", "response_format"]],
    ["max_tokens", "Unsupported parameter: 'max_tokens'", ["max_completion_tokens", "response_format", "temperature"]],
  ])("does without %s once a server has refused it", async (name, message, kept) => {
    endpoint.answer = ({ body }) => (name in body ? refuses(400, message) : prefers("A"));
    const ask = await reviewer();
    for (const _ of [1, 2]) expect((await ask()).review.verdict).toBe("SUMMARY");
    expect(endpoint.calls).toHaveLength(3);
    expect(Object.keys(endpoint.calls[2].body)).toEqual(["model", "messages", ...kept]);
  });
});

describe("a model that spends its reply on thinking", () => {
  const cutOff = (message) => says("", { finish_reason: "length", message });
  const thinks = cutOff({ content: "", reasoning: "Let me see" });
  const efforts = () => endpoint.calls.map(({ body }) => body.reasoning_effort);

  it.each([
    { content: null },
    { content: '{"reas', reasoning_content: "Let me see" },
    { content: "<think>Let me see" },
    {
      content: [
        { type: "thinking", thinking: [] },
        { type: "text", text: "{" },
      ],
    },
  ])("is asked from then on not to think, and has more room: %j", async (message) => {
    endpoint.answer = ({ body }) => (body.reasoning_effort ? prefers("A") : cutOff(message));
    const ask = await reviewer();
    for (const _ of [1, 2]) expect((await ask()).review.verdict).toBe("SUMMARY");
    expect(efforts()).toEqual([undefined, "none", "none"]);
    const { body, instructions, data } = endpoint.calls[1];
    expect(body.max_tokens).toBe(8192 - Math.ceil(Buffer.byteLength(instructions + data) / 3));
  });

  it("has the room alone where its effort cannot be set", async () => {
    endpoint.answer = ({ body }) => {
      if (body.reasoning_effort) return refuses(400, "Unsupported value: 'reasoning_effort'");
      return body.max_tokens > 2048 ? prefers("A") : thinks;
    };
    expect((await (await reviewer())()).review.verdict).toBe("SUMMARY");
    expect(efforts()).toEqual([undefined, "none", "low", undefined]);
  });

  it("is named as the cause if it will not stop, and then costs one call a review", async () => {
    endpoint.answer = () => thinks;
    const ask = await reviewer();
    for (const _ of [1, 2]) expect((await ask()).reviewError.message).toContain("limit of tokens on thinking");
    expect(efforts()).toEqual([undefined, "none", "low", "low"]);
  });
});

describe("a source that is too long", () => {
  const input = { documents: asDocuments(`${pumps(120)}\n\n${floods[0]}`), exclude: [{ documentIndex: 0, index: 0 }] };
  const expectCut = (call, { review }) => {
    const shown = shownIn(call);
    expect(shown).toEqual(expect.arrayContaining(numbersIn([...call.exhibit.summaryA, ...call.exhibit.summaryB])));
    expect(shown.length).toBeGreaterThan(10);
    expect(review.notes[0]).toEqual({
      code: "SOURCE_CUT",
      message: expect.stringContaining(`read ${shown.length} of`),
    });
  };

  it("is cut by the summarizer, and a sentence that was cut cannot be cited", async () => {
    endpoint.answer = (call) =>
      prefers("A", `See [${[50, 60, 70].find((number) => !shownIn(call).includes(number))}].`);
    const rationale = await (await reviewer({ llmContext: 1200 }))(input);
    const [call] = endpoint.calls;
    expectCut(call, rationale);
    expect(Buffer.byteLength(call.instructions + call.data) / 3 + call.body.max_tokens).toBeLessThan(1201);
    const summarized = numbersIn([...call.exhibit.summaryA, ...call.exhibit.summaryB]);
    expect(shownIn(call).filter((number) => number > 120 && !summarized.includes(number))).not.toEqual([]);
    expect(rationale.review).toMatchObject({ reasoning: "See [?].", citations: [] });
    expect(rationale.review.notes[1].code).toBe("UNKNOWN_CITATION");
  });

  it.each([1024, 1030])("is cut when the server has silently read only %i tokens of it", async (context) => {
    endpoint.answer = ({ data, instructions }) => {
      const usage = { prompt_tokens: Math.min(context, Math.ceil((data + instructions).length / 4)) };
      return { body: { ...prefers("A").body, usage } };
    };
    const rationale = await (await reviewer())({ ...input, documents: asDocuments(`${pumps(220)}\n\n${floods[0]}`) });
    expect(endpoint.calls).toHaveLength(2);
    expectCut(endpoint.calls[1], rationale);
  });

  it.each(["This model's maximum context length is 1024 tokens, and max_tokens", "exceed_context_size_error"])(
    "is cut when the server says: %s",
    async (message) => {
      endpoint.answer = ({ data }) => (data.length > 4000 ? refuses(400, message) : prefers("A"));
      const rationale = await (await reviewer())(input);
      expectCut(endpoint.calls.at(-1), rationale);
    },
  );
});

describe("a reply", () => {
  const object = '{"reasoning": "B has {more}.", "verdict": "Summary B"}';
  it.each([
    `\`\`\`json\n${object}\n\`\`\``,
    `Here is {my} answer:\n\`\`\`\n${object}\n\`\`\`\nDone.`,
    `<think>{"reasoning": "No.", "verdict": "A"}</think>\nSure: ${object}`,
    "B has {more}.\n\n**Verdict:** B",
  ])("is read from %j", async (content) => {
    endpoint.answer = () => says(content);
    expect((await (await reviewer())()).review).toMatchObject({ reasoning: "B has {more}.", verdict: "BASELINE" });
  });

  it("is read from a list of parts, less the thinking", async () => {
    const text = (text) => ({ type: "text", text });
    const content = [{ type: "thinking", thinking: [text("A?")] }, text(object.slice(0, 9)), text(object.slice(9))];
    endpoint.answer = () => says("", { message: { content } });
    expect((await (await reviewer())()).review).toMatchObject({ reasoning: "B has {more}.", verdict: "BASELINE" });
  });

  it.each([
    ['{"error": {"message": "Invalid model: tiny."}}', "Invalid model: tiny"],
    ['[{"error": {"message": "System role\\nnot supported"}}]', "System role not supported"],
    ['{"error": "no such model \'tiny\'"}', "no such model 'tiny'"],
    ['{"detail": [{"msg": "Field required", "input": "Anna"}]}', "Field required"],
    ["<html>Bad Gateway</html>", ""],
    ["Cannot read: sold the mill at Thornwick", "Cannot read:…"],
    ["Blocked word 'Anna' found", "Blocked word…"],
    ["Bad input 王小明", "Bad input…"],
    ["Bad input \\u738b", "Bad input…"],
    [`Wrong key ${KEY.slice(0, 8)}***`, "Wrong key…"],
    ["x".repeat(400), `${"x".repeat(300)}…`],
  ])("of %j has its complaint passed on, up to any quotation", (reply, complaint) => {
    expect(complaintIn(reply, '{"source": ["Anna sold the mill at Thornwick to 王小明."]}', KEY)).toBe(complaint);
  });

  it.each([
    ["[2][3], [2, 4] and [1-3]", "[2][3], [2], [4] and [1], [2], [3]", [1, 2, 3, 0], 0],
    ["Sentences 2 and 9, câu 3 và 0", "Sentences [2], [?], câu [3], [?]", [1, 2], 2],
    ["[1-999999999] of 400 homes [sic]", "[1], [?] of 400 homes [sic]", [0], 1],
  ])("has its citations checked: %s", (reasoning, text, cited, unknown) => {
    expect(checkCitations(reasoning, (index) => index >= 0 && index < 5)).toEqual({ text, cited, unknown });
  });
});

describe("a failure leaves the summary, and names its cause", () => {
  const echo = (status, headers) => (call) => refuses(status, `${call.headers.authorization} ${call.data}`, headers);
  const failureUnder = async (settings) => {
    const { review, reviewError } = await (await reviewer(settings))();
    expect([review, reviewError.code]).toEqual([null, "LLM_UNAVAILABLE"]);
    expect(reviewError.message).not.toMatch(new RegExp(`${KEY}|river|flood`, "i"));
    return reviewError.message;
  };

  it.each([
    ["refused the key (401)", echo(401)],
    ["(429); try again in 7 s", echo(429, { "retry-after": "7" })],
    ["no credit left", () => refuses(429, "insufficient_quota")],
    ["answered 404 (Bearer…); check GISTQL_LLM_MODEL", echo(404)],
    ["answered 400", echo(400)],
    ["answered 400 (Roles must alternate).", () => refuses(400, "Roles must alternate.")],
    ["answered 400 (Cannot use…)", ({ exhibit }) => refuses(400, `Cannot use ${exhibit.summaryA[0]}`)],
    ["declined", () => says("", { message: { content: [{ type: "refusal", refusal: "Not this flood." }] } })],
    ["answered 500", echo(500)],
    ["redirect (307)", echo(307, { location: `${endpoint.url}/elsewhere` })],
    ["was cut off", () => says('{"reasoning": ["The river', { finish_reason: "length" })],
    ["declined", () => says("", { message: { content: null, refusal: "Not this flood." } })],
    ["no chat completion", () => ({ body: "<html>flood</html>" })],
    ["malformed", () => says("A is better, or B: the river rose.")],
    ["malformed", () => says("Both have the river.\nVerdict: A or B")],
    ["malformed", () => prefers("C")],
    ["malformed", () => prefers("A", " ")],
    ["over 1 MB", () => says("a".repeat(2 ** 21))],
    ["closed the connection", ({ response }) => void response.destroy()],
    ["GISTQL_LLM_TIMEOUT, 1 s", ({ response }) => void response.write("{")],
  ])("%s", async (cause, answer) => {
    endpoint.answer = answer;
    expect(await failureUnder(cause.includes("TIMEOUT") ? { llmTimeout: 1 } : {})).toContain(cause);
    expect(endpoint.calls).toHaveLength(1);
  });

  it("with no endpoint, or one that has stopped", async () => {
    expect(await failureUnder({ llmUrl: null })).toContain("not configured; set GISTQL_LLM_URL");
    const stopped = createServer().listen(0, "127.0.0.1");
    await once(stopped, "listening");
    const llmUrl = `http://127.0.0.1:${stopped.address().port}`;
    await once(stopped.close(), "close");
    expect(await failureUnder({ llmUrl })).toContain("cannot be reached at GISTQL_LLM_URL (ECONNREFUSED)");
  });

  it("with a context that holds not even the summaries", async () => {
    endpoint.answer = () => refuses(400, "context_length_exceeded");
    expect(await failureUnder()).toContain("too small a context");
  });
});

it("bounds the calls in flight, and those that wait", async () => {
  const ask = await reviewer({ llmConcurrency: 2 });
  const release = endpoint.hold();
  const count = 2 + MAX_WAITING + 1;
  const asked = Array.from({ length: count }, (_, at) =>
    ask({ documents: asDocuments(pumps(2, at)), sentences: 1, exclude: [{ documentIndex: 0, index: 0 }] }),
  );
  expect((await Promise.race(asked)).reviewError.code).toBe("OVERLOADED");
  await vi.waitFor(() => expect(endpoint.calls).toHaveLength(2));
  release();
  expect((await Promise.all(asked)).filter(({ review }) => review)).toHaveLength(count - 1);
});

it.each([
  [{ GISTQL_LLM_MODEL: "" }, /^GISTQL_LLM_MODEL: is needed/],
  [{ GISTQL_LLM_URL: "localhost:8080/v1" }, /^GISTQL_LLM_URL: expected an http/],
  [{ GISTQL_LLM_URL: "http://me:secret@localhost/v1" }, /^GISTQL_LLM_URL: must hold no password; put the key in \w+$/],
  [{ GISTQL_LLM_KEY: "two\nlines" }, /^GISTQL_LLM_KEY: expected one key, of printable ASCII$/],
  [{ GISTQL_LLM_CONTEXT: "8k" }, /^GISTQL_LLM_CONTEXT: expected a whole number/],
])("refuses the setting %j", (change, message) => {
  expect(() => readSettings({ GISTQL_LLM_URL: endpoint.url, GISTQL_LLM_MODEL: "m", ...change })).toThrow(message);
});
