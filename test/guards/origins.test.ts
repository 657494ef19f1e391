import { describe, expect, it, onTestFinished } from "vitest";
import { readSettings } from "../../src/engine/settings.ts";
import { Listener } from "../../src/http/listener.ts";
import { useApi } from "../support/api.ts";
import { environmentFor, startService } from "../support/commands.ts";
import { temporaryFolder } from "../support/folders.ts";
import { call, serverOver } from "../support/http.ts";
import { CHROMIUM, useBrowser } from "../web/support/browser.ts";

const api = useApi();
const APP = "https://app.example";
const fromPage = (origin) => ({ origin, "sec-fetch-site": "cross-site" });
const preflight = (url, headers) =>
  call(url, { method: "OPTIONS", headers: { "access-control-request-method": "POST", ...headers } });
const sharedWith = ({ status, headers }) => [status, headers["access-control-allow-origin"]];

it("reads origins as people write them, and has none by default", () => {
  const GISTQL_ALLOWED_ORIGINS =
    " https://App.Example:443/ ,http://localhost:5173,, http://[::1]:80, https://huế.example";
  expect(readSettings({ GISTQL_ALLOWED_ORIGINS }).allowedOrigins).toEqual([
    APP,
    "http://localhost:5173",
    "http://[::1]",
    "https://xn--hu-07s.example",
  ]);
  expect(readSettings({}).allowedOrigins).toEqual([]);
});

it.each([
  "*",
  "null",
  "app.example",
  "localhost:5173",
  "https://*.example",
  "https://app.example/page",
  "https://app.example:99999",
  "https://me@app.example",
  "https://a.example https://b.example",
  "file:///",
])("refuses %s as an origin, by name", (bad) => {
  const read = () => readSettings({ GISTQL_ALLOWED_ORIGINS: `${APP},${bad}` });
  expect(read).toThrow("GISTQL_ALLOWED_ORIGINS: expected origins such as");
  expect(read).toThrow(`but got "${bad}"`);
});

it.each(["http://app.example", "https://app.example:8443", "https://app.example.evil.example", "null"])(
  "shares nothing with %s",
  async (origin) => {
    const { url, post } = await serverOver(api.engine, { allowedOrigins: [APP] });
    expect(sharedWith(await preflight(url, fromPage(origin)))).toEqual([403, undefined]);
    expect(sharedWith(await post("{ __typename }", {}, fromPage(origin)))).toEqual([403, undefined]);
  },
);

it("opens only the API to a listed origin, and without keys only under this machine's names", async () => {
  const { url, get, post } = await serverOver(api.engine, { allowedOrigins: [APP] });
  expect(sharedWith(await post("{ __typename }", {}, fromPage(APP)))).toEqual([200, APP]);
  for (const path of ["/metrics", "/ready", "/health"])
    expect(sharedWith(await get(path, fromPage(APP)))).toEqual([403, undefined]);
  const rebound = { ...fromPage(APP), host: "app.example" };
  expect(sharedWith(await preflight(url, rebound))).toEqual([401, undefined]);
  expect(sharedWith(await post("{ __typename }", {}, rebound))).toEqual([401, undefined]);
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  const open = useBrowser();

  async function servePage() {
    const listener = new Listener();
    await listener.listen((_, response) => response.end("A page."), { host: "127.0.0.1", port: 0 });
    onTestFinished(() => listener.stop());
    return listener.urlAt("127.0.0.1");
  }

  it("answers a listed page as its key allows, and no other page", async () => {
    const [listed, other] = [await servePage(), await servePage()];
    const { origin, stop } = await startService("serve", {
      ...environmentFor(temporaryFolder()),
      GISTQL_ALLOWED_ORIGINS: listed,
      GISTQL_API_KEYS: "writer",
      GISTQL_READ_KEYS: "reader",
    });
    onTestFinished(() => stop());
    const senderAt = async (address) => {
      const { page } = await open(address, { origins: [address, origin], expectedErrors: /CORS|Failed to load/ });
      return (query, key) => page.evaluate(send, { url: `${origin}/graphql`, query, key });
    };
    async function send({ url, query, key }) {
      const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
      const response = await fetch(url, { method: "POST", headers, body: JSON.stringify({ query }) });
      const { data, errors } = await response.json();
      return { data, code: errors?.[0].extensions.code, requestId: response.headers.get("x-request-id") };
    }
    const create = (name) => `mutation { corpusCreate(name: "${name}") { name } }`;

    await expect((await senderAt(other))(create("other"), "writer")).rejects.toThrow("Failed to fetch");
    const ask = await senderAt(listed);
    expect((await ask(create("keyless"))).code).toBe("UNAUTHENTICATED");
    expect((await ask(create("reader"), "reader")).code).toBe("FORBIDDEN");
    await ask(create("writer"), "writer");
    expect(await ask("{ corpora { nodes { name } } }", "reader")).toEqual({
      data: { corpora: { nodes: [{ name: "writer" }] } },
      requestId: expect.any(String),
    });
  });
});
