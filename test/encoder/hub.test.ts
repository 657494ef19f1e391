import { createHash, randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { fetchModel } from "../../src/encoder/model/hub.ts";
import { listen } from "../support/encoder-service.ts";
import { temporaryFolder } from "../support/folders.ts";

const WEIGHTS = randomBytes(3000);
const sha256 = createHash("sha256").update(WEIGHTS).digest("hex");
const MANIFEST = { repository: "acme/tiny", revision: "a", files: { weights: { sha256, bytes: WEIGHTS.length } } };

/** Sends the range that was asked for, and breaks off after `most` bytes. */
const serves =
  (most = WEIGHTS.length) =>
  ({ headers }, response) => {
    const rest = WEIGHTS.subarray(Number(/\d+/.exec(headers.range) ?? 0));
    if (rest.length === 0) return response.writeHead(416).end();
    response.writeHead(headers.range ? 206 : 200, { "content-length": rest.length });
    if (rest.length <= most) return response.end(rest);
    response.write(rest.subarray(0, most));
    setTimeout(() => response.destroy(), 300);
  };
const refuses = (status, headers) => (_, response) => response.writeHead(status, headers).end();

/** A hub that gives the answers in turn, and then the last one again. */
async function hubThat(...answers) {
  const [asked, notices, progress] = [[], [], []];
  const { url } = await listen((request, response) => {
    asked.push(request.headers);
    answers[Math.min(asked.length, answers.length) - 1](request, response);
  });
  const cacheDir = temporaryFolder();
  const folder = join(cacheDir, "models--acme--tiny/snapshots/a");
  mkdirSync(folder, { recursive: true });
  const observers = { onNotice: (text) => notices.push(text), onDownload: ({ bytes }) => progress.push(bytes) };
  async function download(settings = {}, signal = undefined) {
    await fetchModel(MANIFEST, { endpoint: url, cacheDir, ...settings }, observers, signal);
    expect(readFileSync(join(folder, "weights"))).toEqual(WEIGHTS);
  }
  return { download, folder, notices, progress, sent: (name) => asked.map((headers) => headers[name]) };
}

it("goes on from where a connection broke off, and from where an earlier try stopped", async () => {
  const { download, sent, progress, folder } = await hubThat(serves(1000), serves(1000), refuses(400), serves());
  await expect(download()).rejects.toThrow("answered 400");
  await download();
  expect(sent("range")).toEqual([undefined, "bytes=1000-", "bytes=2000-", "bytes=2000-"]);
  expect([progress, readdirSync(folder)]).toEqual([[1000, 2000, 3000], ["weights"]]);
});

it.each([
  ["is whole", WEIGHTS, serves(), 1],
  ["is damaged", Buffer.alloc(1000), serves(), 2],
  ["is too long", Buffer.alloc(4000), serves(), 2],
  ["the hub will not add to", WEIGHTS.subarray(0, 1000), (_, response) => response.end(WEIGHTS), 1],
])("completes a partial file that %s", async (_, kept, answer, requests) => {
  const { download, folder, sent } = await hubThat(answer);
  writeFileSync(join(folder, "weights.partial"), kept);
  await download();
  expect(sent("range")).toHaveLength(requests);
});

it("fetches a file once for two who want it together", async () => {
  const { download, sent } = await hubThat(serves());
  await Promise.all([download(), download()]);
  expect(sent("range")).toHaveLength(1);
});

it("waits as long as a rate limit or an outage asks, and says so", async () => {
  const { download, notices } = await hubThat(
    refuses(429, { ratelimit: '"resolvers";r=0;t=0' }),
    refuses(429, { "retry-after": "1" }),
    refuses(503, { "retry-after": new Date(0).toUTCString() }),
    serves(),
  );
  await download();
  expect(
    notices.map((text) =>
      text
        .match(/answered (\d+)\. Trying again in (\d) s/)
        .slice(1)
        .join(),
    ),
  ).toEqual(["429,0", "429,1", "503,0"]);
});

it.each([
  ["0", 4],
  ["3600", 1],
  ["200", 1],
])("gives up on a rate limit of %s seconds that does not end, or that outlasts its caller", async (seconds, tries) => {
  const { download, sent, notices } = await hubThat(refuses(429, { "retry-after": seconds }));
  const leaving = new AbortController();
  const failing = expect(download({}, leaving.signal)).rejects.toThrow(`answered 429; try again in ${seconds} s`);
  if (seconds === "200")
    await expect
      .poll(() => notices)
      .toHaveLength(1)
      .then(() => leaving.abort());
  await failing;
  expect(sent("range")).toHaveLength(tries);
});

it("sends the stored token only to a hub that refuses without one, and prefers HF_TOKEN", async () => {
  const tokenFile = join(temporaryFolder(), "token");
  writeFileSync(tokenFile, "hf_stored\n");
  const open = await hubThat(serves());
  await open.download({ tokenFile });
  expect(open.sent("authorization")).toEqual([undefined]);

  const gated = await hubThat(refuses(401), refuses(401), refuses(401), serves());
  await expect(gated.download({ tokenFile: `${tokenFile}.none` })).rejects.toThrow(
    "needs HF_TOKEN, or `hf auth login`",
  );
  await expect(gated.download({ tokenFile, token: "hf_set" })).rejects.toThrow("check the model's name and the token");
  await gated.download({ tokenFile });
  expect(gated.sent("authorization")).toEqual([undefined, "Bearer hf_set", undefined, "Bearer hf_stored"]);
});
