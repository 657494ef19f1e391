// What a second look costs: the same request, new options, a slider on the page, and a page of stored clusters.
import { readFileSync } from "node:fs";
import { parse, print, separateOperations } from "graphql";
import { bookOf, readClusters } from "../articles.mjs";
import { withDatabase } from "../database.mjs";
import { MODEL } from "../peer.mjs";
import { quantile, report } from "../report.mjs";
import { SUMMARIZE, withServer } from "../server.mjs";

const CONNECTIONS = 16;
const ROUNDS = 5;
const REQUESTS = 2000;
const BOOK_WORDS = 300_000;
/** A slider dragged a few steps from its estimate, in either direction. */
const MOVES = [0.05, 0.1, -0.1].flatMap((step) => ["beta", "gamma", "lambda"].map((name) => [name, step]));
/** As src/web/summary/use-summary.ts has it. */
const SENTENCES_A_PAGE = 200;
const PAGE = '{ corpus(name: "news") { clusters(first: 50) { nodes { key summary { text } } } } }';

export function measure({ articles, path }) {
  return withDatabase((url) =>
    withServer(url, async (server) => {
      await measureArticles(server, articles);
      await measureStoredPage(server, articles);
      await measureSlider(server, bookOf(readClusters(path), BOOK_WORDS));
    }),
  );
}

/** The kinds take turns, so that a slow spell of the machine falls on all. The first round only warms them up. */
async function measureArticles(server, articles) {
  const documentsAt = (at) => [{ text: articles[at % articles.length].text }];
  let sent = 0;
  const kinds = {
    "{ __typename }": () => server.send("{ __typename }"),
    "a repeated article": (at) => server.send(SUMMARIZE, { documents: documentsAt(at) }),
    "an article under new options": (at) =>
      server.send(SUMMARIZE, { documents: documentsAt(at), options: { parameters: { lambda: 0.6 + ++sent / 1e6 } } }),
  };
  const times = Object.fromEntries(Object.keys(kinds).map((name) => [name, []]));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, send] of Object.entries(kinds)) {
      const before = server.cpuMilliseconds();
      let next = 0;
      const sendAll = async () => {
        while (next < REQUESTS) await send(next++);
      };
      await Promise.all(Array.from({ length: CONNECTIONS }, sendAll));
      if (round > 0) times[name].push((server.cpuMilliseconds() - before) / REQUESTS);
    }
  }
  const least = quantile(times["{ __typename }"], 0.5);
  for (const [name, all] of Object.entries(times)) {
    const median = quantile(all, 0.5);
    report(`server CPU for ${name}`, `${median.toFixed(2)} ms, ${(median / least).toFixed(1)} times`);
  }
}

async function measureStoredPage(server, articles) {
  await server.send(
    `mutation ($documents: [DocumentInput!]!) { corpusCreate(name: "news", encoder: "${MODEL}") { name }
    documentsAdd(corpus: "news", documents: $documents) { __typename } }`,
    { documents: articles.map(({ text }) => ({ text })) },
  );
  const times = [];
  for (let request = 0; request < 100; request++) times.push((await server.send(PAGE)).milliseconds);
  report("a page of 50 stored clusters, asked again", `median ${quantile(times.slice(1), 0.5).toFixed(1)} ms`);
}

async function measureSlider(server, text) {
  const query = print(separateOperations(parse(readFileSync("src/web/api/operations.graphql", "utf8"))).Summarize);
  const send = (parameters) => {
    const input = { documents: [{ text, language: "en" }], options: { parameters } };
    return server.send(query, { input, language: "en", first: SENTENCES_A_PAGE, compares: false });
  };
  const first = await send({});
  const times = [];
  for (const [name, step] of MOVES) {
    const value = Math.min(1, Math.max(0, first.summarize.parameters[name] + step));
    times.push((await send({ [name]: value })).milliseconds);
  }
  const shown = (time) => `${(time / 1000).toFixed(2)} s (${((100 * time) / first.milliseconds).toFixed(0)}%)`;
  report("the page's first summary of a book", shown(first.milliseconds));
  report("  after a slider moves", `median ${shown(quantile(times, 0.5))}, longest ${shown(Math.max(...times))}`);
}
