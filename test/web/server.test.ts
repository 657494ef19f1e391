import { describe, expect, it } from "vitest";
import { Downloads } from "../../src/http/readiness.ts";
import { EXAMPLES } from "../../src/web/graphiql/examples.ts";
import { listen } from "../support/encoder-service.ts";
import { floods } from "../support/examples.ts";
import { serverOver } from "../support/http.ts";
import { finish, reports, startImport } from "../support/jobs.ts";
import { prefers, refuses, useEndpoint } from "../support/language-model.ts";
import { CHROMIUM, soon } from "./support/browser.ts";
import { MARKUP, usePage } from "./support/served.ts";

describe.runIf(CHROMIUM)("the page and its server", async () => {
  const endpoint = await useEndpoint();
  const { api, open, openPage } = usePage({ llm: endpoint.settings });

  it("says how to make a first corpus, and then follows its job, pages it and plots it", async () => {
    const { page, region, button } = await openPage("#corpora");
    await page.getByRole("heading", { name: "No corpora yet" }).waitFor();
    await api.createEnglish("pumps");
    const job = await startImport(api, "pumps", reports(22));
    await page.reload();
    await region("Jobs").getByText("Queued: 0 of 22").waitFor();
    await finish(api, job);
    await region("Jobs").getByText("Done: 22 of 22").waitFor();

    const fields = `parameters { beta } clusters(first: 20) { nodes { summary { candidates(first: 1) {
      nodes { features { semantic } } } } } }`;
    const { parameters, clusters } = await api.corpus("pumps", fields);
    await region("Parameters").getByText(parameters.beta.toFixed(2), { exact: true }).first().waitFor();
    // Of four sentences, the first fills the first tenth.
    const openings = clusters.nodes.map(({ summary }) => summary.candidates.nodes[0].features.semantic);
    const mean = openings.reduce((total, value) => total + value) / 20;
    const plot = region("Salience by position").getByRole("img");
    expect(await plot.getAttribute("aria-label")).toContain(`From start to end: ${mean.toFixed(2)}, `);

    const rows = () => region("Stored documents").getByRole("listitem").count();
    await soon(rows).toBe(20);
    await button("Next").click();
    await soon(rows).toBe(2);
    await button("Previous").click();
    await soon(rows).toBe(20);
  });

  it("opens a stored cluster, keeps its markup as text, and notices when it is replaced", async () => {
    const name = `${MARKUP} #?/%`;
    await api.data('mutation ($name: String!) { corpusCreate(name: $name, encoder: "all-MiniLM-L6-v2") { name } }', {
      name,
    });
    const documents = [
      { key: "a", cluster: MARKUP, text: floods[0], title: MARKUP, url: "javascript:document.title='run'" },
      { key: "b", cluster: MARKUP, text: floods[1], url: "https://news.example/b" },
    ];
    const { clusters } = await api.add(name, documents, "clusters { summary { text } }");
    const { page, button, picks, alerts } = await openPage("#corpora");
    await page.getByRole("link", { name }).click();
    await page.getByRole("heading", { name }).waitFor();
    const expectInert = async () => {
      const links = await page.locator("main a:not([href^='#'])").evaluateAll((all) => all.map(({ href }) => href));
      expect([links, await page.locator("main :is(img, b)").count()]).toEqual([["https://news.example/b"], 0]);
    };
    await button("Summarize cluster").first().waitFor();
    await expectInert();
    await button("Summarize cluster").first().click();
    expect((await picks()).join(" ")).toBe(clusters[0].summary.text);
    await page.getByText("Estimated from the corpus's 1 cluster").waitFor();
    await expectInert();

    await api.add(name, [{ ...documents[0], text: floods[0].replace("400", "4,000") }]);
    await page.getByRole("slider", { name: "β" }).fill("0.2");
    await soon(alerts).toEqual([expect.stringContaining("a stored document has changed")]);
  });

  it("asks for a key, keeps it for the tab only, and shares it with GraphiQL", async () => {
    const { origin } = await serverOver(api.engine, { apiKeys: ["secret"] });
    const { page, requests, button, alerts, openSample, picks, region } = await open(origin, {
      expectedErrors: /status of 401/,
    });
    const enter = async (key) => {
      await page.getByLabel("API key").fill(key);
      await page.keyboard.press("Enter");
    };
    await enter("wrong");
    await soon(alerts).toEqual(["The server did not accept that key."]);
    await enter(" secret ");
    await page.reload();
    await openSample();
    const [first] = await picks();

    await page.getByRole("link", { name: "GraphiQL" }).click();
    await page.getByText(/\d+ types/).waitFor();
    await region("Operation Editor").getByText("documentIndex").waitFor();
    await button("Run operation").click();
    await soon(async () => (await region("Result Window").innerText()).replace(/\s+/g, " ")).toContain(first);
    await soon(() => requests.some((request) => request.url().includes("graphql.worker"))).toBe(true);
    expect(await page.evaluate(() => JSON.stringify(localStorage) + document.cookie)).not.toMatch(/secret|Thornwick/);
    await page.getByRole("button", { name: /^Save/ }).first().click();
    await page.getByRole("dialog").getByRole("button", { name: "Save", exact: true }).click();
    const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    await soon(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("Thornwick");
    await page.getByRole("link", { name: "Summarize" }).click();
    expect((await picks())[0]).toBe(first);

    const otherTab = await page.context().newPage();
    await otherTab.goto(origin);
    await otherTab.getByLabel("API key").waitFor();
    await button("Forget key").click();
    await page.getByLabel("API key").waitFor();
    expect(await stored()).not.toMatch(/secret|Thornwick/);
  });

  it("asks for a review only on a click, keeps it as text, and names the cause if it fails", async () => {
    const { page, openSample, choose, button, region, selected, sentences, alerts, picks } = await openPage();
    await openSample();
    await choose("Compare with", "LEAD");
    endpoint.answer = () => prefers("B", `See [2]. ${MARKUP}`);
    await button("Ask for a review").click();
    await page.getByRole("heading", { name: "editor prefers B" }).waitFor();
    expect(await region("Review").textContent()).toContain(MARKUP);
    await button("[2]").click();
    expect(await selected.textContent()).toBe(await sentences.nth(1).textContent());

    await page.getByRole("slider", { name: "β" }).fill("0");
    await picks("A: Coverage");
    expect(endpoint.calls).toHaveLength(1);
    endpoint.answer = () => refuses(404, "");
    await button("Ask for a review").click();
    await soon(alerts).toEqual([expect.stringMatching(/^No review: .*404/)]);
    expect(await picks("A: Coverage")).toHaveLength(3);
  });

  it("has examples in GraphiQL that work", async () => {
    for (const { query, variables } of EXAMPLES) {
      expect(JSON.stringify(await api.data(query, variables))).toMatch(/"text":"[^"]*(flood|wall)/);
    }
  });

  it("shows the first download's progress, until the model is ready", async () => {
    const downloads = new Downloads();
    const note = (bytes) => downloads.note({ model: "acme/tiny", bytes, totalBytes: 90e6 });
    let arrive;
    const loading = new Promise((resolve) => {
      arrive = resolve;
    });
    const { origin } = await serverOver({ ...api.engine, loadDefaultModel: () => loading }, { downloads });
    note(10e6);
    const { page } = await open(origin);
    await page.getByText("10 of 90 MB").waitFor();
    note(60e6);
    await soon(() => page.getByRole("progressbar", { name: "Model download" }).getAttribute("value")).toBe("60000000");
    note(90e6);
    arrive();
    await page.locator(".banner").waitFor({ state: "detached" });
  });

  it("keeps the user's work while the server is gone, and goes on when it is back", async () => {
    const server = await serverOver(api.engine);
    const { page, openSample, picks, alerts, button } = await open(server.origin, { expectedErrors: /net::ERR_/ });
    await openSample();
    await server.stop();
    await page.getByRole("spinbutton", { name: "Length" }).fill("1");
    await soon(alerts).toEqual([expect.stringMatching(/out of date: gistql does not answer/)]);
    expect(await picks()).toHaveLength(3);
    await serverOver(api.engine, { port: +new URL(server.origin).port });
    await button("Try again").click();
    expect([(await picks()).length, await alerts()]).toEqual([1, []]);
  });

  it("lets the page reach no other origin, and run no inline script", async () => {
    const other = await listen((_, response) => response.setHeader("access-control-allow-origin", "*").end());
    const origins = [other.url, new URL(api.server.url).origin];
    const { page } = await openPage("", { origins, expectedErrors: /Content Security Policy/ });
    const outcomes = await page.evaluate(async (url) => {
      document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'run'" }));
      const load = (tag) =>
        new Promise((onload, onerror) =>
          document.body.append(Object.assign(document.createElement(tag), { onload, onerror, src: url })),
        );
      const tries = [fetch(url), load("img"), load("script")];
      return (await Promise.allSettled(tries)).map(({ status }) => status);
    }, other.url);
    expect([outcomes, other.requests, await page.title()]).toEqual([Array(3).fill("rejected"), [], "gistql"]);
  });

  it("lets a page of another origin neither read, write nor frame", async () => {
    const server = await serverOver(api.engine);
    const other = await listen((_, response) => response.setHeader("content-type", "text/html").end("<p>Elsewhere"));
    const { page } = await open(other.url, {
      origins: [other.url, server.origin],
      expectedErrors: /CORS|net::ERR_|status of 403|frame-ancestors/,
    });
    const outcomes = await page.evaluate(async (url) => {
      const body = JSON.stringify({ query: 'mutation { corpusCreate(name: "planted") { name } }' });
      const tries = [
        fetch(`${url}?query={corpora{totalCount}}`),
        fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body }),
        fetch(url, { method: "POST", mode: "no-cors", body }),
      ];
      const frame = Object.assign(document.createElement("iframe"), { src: new URL("/", url) });
      const replies = await Promise.allSettled(tries);
      await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
      return replies.map(({ value }) => value?.type ?? "refused");
    }, server.url);
    expect(outcomes).toEqual(["refused", "refused", "opaque"]);
    expect(server.lines.filter(({ route }) => route === "/graphql").map(({ status }) => status)).toEqual([
      403, 403, 403,
    ]);
    expect((await api.send('{ corpus(name: "planted") { name } }')).errors[0].extensions.code).toBe("NOT_FOUND");
    expect(server.lines.map(({ route }) => route)).not.toContain("/assets/*file");
  });
});
