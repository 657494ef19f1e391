import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import OpenAI from "openai";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { shareGraphsWith } from "../support/commands.ts";
import { held, metricOf, serviceOver } from "../support/encoder-service.ts";
import { pumps } from "../support/examples.ts";
import { temporaryFolder } from "../support/folders.ts";
import { createEncoder, ENGLISH } from "../support/models.ts";
import { modelProcessesOf } from "../support/processes.ts";

const encoder = createEncoder();
afterAll(() => encoder.close());

const model = "all-MiniLM-L6-v2";
const clientOf = ({ url }, options = {}) =>
  new OpenAI({ baseURL: `${url}/v1`, apiKey: "unused", maxRetries: 0, ...options });
const vectorsOf = ({ data }) => data.map(({ embedding }) => [...embedding]);
const localVectors = async (texts) => (await encoder.encode(ENGLISH, texts)).map(({ vector }) => [...vector]);
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

it("gives the openai client the model's own vectors, in both encodings", async () => {
  const client = clientOf(await serviceOver(encoder));
  const input = ["rain ".repeat(300).trim(), "Rain fell."];
  const expected = await localVectors(input);
  // Unless told otherwise, the client asks for base64 and decodes it.
  const decoded = await client.embeddings.create({ model, input });
  expect(vectorsOf(decoded)).toEqual(expected);
  expect(decoded).toMatchObject({
    object: "list",
    model: ENGLISH,
    fingerprint: encoder.models.find(({ name }) => name === ENGLISH).fingerprint,
    data: [
      { object: "embedding", index: 0, truncated: true },
      { object: "embedding", index: 1, truncated: false },
    ],
    usage: { prompt_tokens: 256 + 5, total_tokens: 256 + 5 },
  });
  const floats = await client.embeddings.create({ model, input, encoding_format: "float", dimensions: 384 });
  expect(vectorsOf(floats)).toEqual(expected);
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual(encoder.models.map(({ name }) => name));
});

it("normalizes a text as the cache does", async () => {
  const reply = await clientOf(await serviceOver(encoder)).embeddings.create({
    model,
    input: " \x1b[31mRain\x1b[0m \n fell. ",
  });
  expect(vectorsOf(reply)).toEqual(await localVectors(["Rain fell."]));
});

it.each([
  [{ model: "someone/unlisted" }, 404, "NOT_FOUND", "model"],
  [{ model: undefined }, 400, "BAD_USER_INPUT", "model"],
  [{ input: undefined }, 400, "BAD_USER_INPUT", "input"],
  [{ input: [] }, 400, "BAD_USER_INPUT", "input"],
  [{ input: [[101, 102]] }, 400, "BAD_USER_INPUT", "input[0]"],
  [{ input: ["Fine.", "Secret \ud83d"] }, 400, "BAD_USER_INPUT", "input[1]"],
  [{ dimensions: 64 }, 400, "BAD_USER_INPUT", "dimensions"],
  [{ encoding_format: "hex" }, 400, "BAD_USER_INPUT", "encoding_format"],
  [{ input: Array(2049).fill("Secret") }, 413, "LIMIT_EXCEEDED", "input"],
  [{ input: "Secret".padEnd(100_001) }, 413, "LIMIT_EXCEEDED", "input"],
  [{ input: Array(100).fill("Secret".padEnd(90_000)) }, 413, "LIMIT_EXCEEDED", null],
])("refuses bad request %# in OpenAI's shape", async (changes, status, code, param) => {
  const request = clientOf(await serviceOver(encoder)).embeddings.create({ model, input: "Secret", ...changes });
  const error = await request.catch((error) => error);
  expect(error).toMatchObject({ status, code, param, type: "invalid_request_error" });
  expect(error.message).not.toContain("Secret");
});

it.each([
  ["application/json", "The request's body cannot be read as JSON."],
  ["text/plain", "Send a JSON object, with Content-Type: application/json."],
])("refuses a body that is not JSON, sent as %s", async (type, message) => {
  const { url } = await serviceOver(encoder);
  const response = await fetch(`${url}/v1/embeddings`, {
    method: "POST",
    headers: { "content-type": type },
    body: "Secret",
  });
  expect([response.status, (await response.json()).error.message]).toEqual([400, message]);
});

it("with keys, answers only /health to those who have none", async () => {
  const service = await serviceOver(encoder, { apiKeys: ["first", "second"] });
  const statuses = (headers) =>
    Promise.all(
      ["/health", "/info", "/metrics", "/v1/models"].map(
        async (path) => (await fetch(service.url + path, { headers })).status,
      ),
    );
  expect(await statuses({})).toEqual([200, 401, 401, 401]);
  expect(await statuses({ authorization: "Bearer second" })).toEqual([200, 200, 200, 200]);
  const embed = (apiKey) => clientOf(service, { apiKey }).embeddings.create({ model, input: "Rain fell." });
  await expect(embed("third")).rejects.toBeInstanceOf(OpenAI.AuthenticationError);
  expect((await embed("first")).data).toHaveLength(1);
});

it("without keys, answers only under this machine's own name", async () => {
  const { url } = await serviceOver(encoder);
  const statusAs = async (host) => (await once(get(`${url}/info`, { headers: { host } }), "response"))[0].resume();
  expect((await statusAs("rebound.example")).statusCode).toBe(401);
  expect((await statusAs("localhost")).statusCode).toBe(200);
});

it("refuses 46 of 50 requests with a queue of 4, before any is answered, and recovers", async () => {
  const slow = held(encoder);
  const service = await serviceOver(slow, { queue: 4 });
  const embed = (input) => clientOf(service).embeddings.create({ model, input });
  const refusals = [];
  const replies = pumps(50)
    .split("\n")
    .map((text) => embed(text).catch((error) => void refusals.push(error)));
  await eventually(() => refusals.length).toBe(46);
  expect(new Set(refusals.map(({ status, headers }) => `${status} ${headers.get("retry-after")}`))).toEqual(
    new Set(["429 1"]),
  );
  slow.release();
  expect((await Promise.all(replies)).filter(Boolean)).toHaveLength(4);
  expect(await metricOf(service, "batch_seconds_count")).toBe(2);
  expect(await metricOf(service, 'request_seconds_count{status="429"}')).toBe(46);
  expect((await embed("Rain fell.")).data).toHaveLength(1);
});

it("drops the work of a client that left", async () => {
  const slow = held(encoder);
  const service = await serviceOver(slow);
  const leaving = new AbortController();
  const input = pumps(2000).split("\n");
  const request = clientOf(service).embeddings.create({ model, input }, { signal: leaving.signal });
  await eventually(() => metricOf(service, "queue_texts")).toBe(2000);
  leaving.abort();
  await expect(request).rejects.toBeInstanceOf(OpenAI.APIUserAbortError);
  await eventually(() => metricOf(service, "queue_texts")).toBe(0);
  slow.release();
  await clientOf(service).embeddings.create({ model, input: "Rain fell." });
  expect(await metricOf(service, "batch_seconds_count")).toBe(2);
  expect(await metricOf(service, 'request_seconds_count{status="499"}')).toBe(1);
});

function commandEnvironment() {
  const dataDir = temporaryFolder();
  shareGraphsWith(dataDir);
  return { ...process.env, GISTQL_API_KEYS: "", GISTQL_PRECISION: "", GISTQL_DATA_DIR: dataDir };
}
const COMMAND = ["dist/cli/main.js", "encoder", "--port", "0", "--device", "cpu"];

it.each([
  [["--host", "0.0.0.0"], "set GISTQL_API_KEYS"],
  [["--queue", "0"], "queue: must be at least 1"],
])("does not start with %j", (flags, message) => {
  const options = { env: commandEnvironment(), encoding: "utf8", timeout: 60_000 };
  const { status, stderr } = spawnSync(process.execPath, [...COMMAND, ...flags], options);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

it("as a command, restarts a crashed model, and finishes its requests on SIGTERM", async () => {
  const command = spawn(process.execPath, COMMAND, { env: commandEnvironment(), stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void command.kill("SIGKILL"));
  const service = { url: /http\S+/.exec(await once(command.stdout, "data"))[0] };
  const input = ["Rain fell."];
  /** Stops the model's process, so that a request is surely in flight when the signal comes. */
  const inFlight = async () => {
    const [child] = modelProcessesOf(command.pid);
    process.kill(child, "SIGSTOP");
    const reply = clientOf(service).embeddings.create({ model, input });
    await eventually(() => metricOf(service, "queue_requests")).toBe(1);
    return { child, reply };
  };

  const crashing = await inFlight();
  process.kill(crashing.child, "SIGKILL");
  await expect(crashing.reply).rejects.toMatchObject({ status: 503, code: "ENCODER_UNAVAILABLE" });
  expect(vectorsOf(await clientOf(service).embeddings.create({ model, input }))).toEqual(await localVectors(input));
  expect(await metricOf(service, "batch_failures_total")).toBe(1);

  const last = await inFlight();
  const exit = once(command, "exit");
  command.kill("SIGTERM");
  await eventually(async () => (await (await fetch(`${service.url}/ready`)).json()).status).toBe("stopping");
  await expect(clientOf(service).embeddings.create({ model, input })).rejects.toMatchObject({ code: "OVERLOADED" });
  process.kill(last.child, "SIGCONT");
  const { data, response } = await last.reply.withResponse();
  expect([vectorsOf(data), response.headers.get("connection")]).toEqual([await localVectors(input), "close"]);
  expect(await exit).toEqual([0, null]);
  expect(() => process.kill(last.child, 0)).toThrow("ESRCH");
});
