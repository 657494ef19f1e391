import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { readable } from "../../src/cli/long-running.ts";
import { createProgressBar, notify, print, printJson } from "../../src/cli/terminal.ts";
import { shareGraphsWith } from "../support/commands.ts";
import { temporaryFolder } from "../support/folders.ts";
import { call } from "../support/http.ts";
import { createEncoder, ENGLISH } from "../support/models.ts";

const DRIVING = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/u;
const HOSTILE = "a\x1b]0;title\x07 b\x9b2J c\r d\b e\u202e f\u2066";
afterEach(() => vi.restoreAllMocks());

it("lets no control character or override reach the terminal, and keeps JSON exact", async () => {
  const written = [];
  for (const stream of [process.stdout, process.stderr]) {
    vi.spyOn(stream, "write").mockImplementation((line, done) => written.push(line) && done?.());
  }
  await printJson(HOSTILE);
  await print(HOSTILE);
  notify(HOSTILE);
  createProgressBar()(HOSTILE, 1, HOSTILE);
  expect(written).toHaveLength(4);
  expect(written.join("")).not.toMatch(DRIVING);
  expect(JSON.parse(written[0])).toBe(HOSTILE);
});

it("writes a log line for a terminal in words", () => {
  const line = { level: "warn", time: "2026-03-01T08:30:00", service: "server", pid: 1, status: 200, msg: "request" };
  expect(readable(JSON.stringify(line))).toBe("08:30:00 WARN request status=200");
});

/** Loaded first in the server and its children. It reports any connection over the network, and makes none. */
const WATCH = `import net from "node:net";
const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...given) {
  const [options] = given.flat();
  if (options.path || (typeof options === "string" && options.startsWith("/"))) return connect.apply(this, given);
  process.stderr.write("CONNECTED\\n");
  return this.destroy();
};`;

it("serves with a log of JSON lines and no telemetry, and a hostile file cannot drive the terminal", async () => {
  const encoder = createEncoder();
  await encoder.load(ENGLISH).finally(() => encoder.close());
  const folder = temporaryFolder();
  shareGraphsWith(join(folder, "data"));
  writeFileSync(join(folder, "watch.mjs"), WATCH);
  const env = {
    ...process.env,
    NODE_OPTIONS: `--import ${pathToFileURL(join(folder, "watch.mjs"))}`,
    DATABASE_URL: "",
    GISTQL_DATA_DIR: join(folder, "data"),
    GISTQL_API_KEYS: "Zanzibar",
    // With these, Apollo would report by default.
    APOLLO_KEY: "service:graph:key",
    APOLLO_GRAPH_REF: "graph@current",
    APOLLO_SCHEMA_REPORTING: "true",
  };
  const gistql = (...words) => spawn(process.execPath, ["dist/cli/main.js", ...words], { env });
  const server = gistql("serve", "--port", "0");
  onTestFinished(() => void server.kill("SIGKILL"));
  const log = text(server.stderr);
  const [url] = /http\S+/.exec(await once(server.stdout, "data"));
  expect((await call(new URL("/ready", url))).json.status).toBe("ready");
  const query = '{ summarize(input: {documents: [{text: "Rain fell on Zanzibar."}]}) { text } }';
  const reply = await call(url, { body: { query }, headers: { authorization: "Bearer Zanzibar" } });
  expect(reply.json.data.summarize.text).toBe("Rain fell on Zanzibar.");

  const file = join(folder, `${HOSTILE}.txt`);
  writeFileSync(file, `The river rose over the old stone bridge at ${HOSTILE} on Monday.`);
  const outputs = [["--each", "--explain", file], [`${file}-missing`]].map(async (words) => {
    const { stdout, stderr } = gistql("summarize", ...words);
    return (await Promise.all([text(stdout), text(stderr)])).join("");
  });
  const [summary, refusal] = await Promise.all(outputs);
  expect([summary, refusal]).toEqual([expect.stringContaining("The river rose"), expect.stringContaining("-missing")]);
  expect(summary + refusal).not.toMatch(DRIVING);

  server.kill("SIGTERM");
  expect(await log).not.toMatch(/CONNECTED|Zanzibar|stone bridge/);
  expect((await log).trim().split("\n").map(JSON.parse)).toContainEqual(
    expect.objectContaining({
      level: "info",
      service: "server",
      requestId: reply.headers["x-request-id"],
      status: 200,
    }),
  );
});
