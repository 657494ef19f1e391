// Usage: npm run bench [-- ARTICLES.jsonl]
import { availableParallelism, cpus } from "node:os";
import { loadArticles } from "./articles.mjs";
import { createDatabase, startStatementCounter } from "./database.mjs";
import { startPeer } from "./peer.mjs";
import { withServer } from "./server.mjs";

const MODEL = "sentence-transformers/all-MiniLM-L6-v2";
const WARM_UP = 3;
const WARM_REQUESTS = 300;
const SUMMARIZE = `query ($documents: [DocumentInput!]) { summarize(input: {documents: $documents}) {
  text sentences { score sentence { start end } } usage { encoded cached } } }`;

const articles = loadArticles(process.argv[2], 50);
const database = await createDatabase();
const report = (name, figure) => console.log(`${name.padEnd(36)}${figure}`);

try {
  report(
    "machine",
    `${availableParallelism()} cores, ${cpus()[0].model}, Node ${process.versions.node}, Postgres ${database.version}`,
  );
  await withServer(database.url, async (server) => {
    await measureCold(server);
    await measureWarm(
      server,
      "warm article",
      articles.map(({ text }) => [{ text }]),
    );
    await measureWarm(server, "warm cluster of 100 sentences", [clusterOfHundred()]);
    report("peak memory, server and encoder", `${server.peakMegabytes().toFixed(0)} MB`);
    await server.send(
      `mutation ($documents: [DocumentInput!]!) { corpusCreate(name: "news", encoder: "${MODEL}") { name }
      documentsAdd(corpus: "news", documents: $documents) { __typename } }`,
      { documents: articles.map(({ text }) => ({ text })) },
    );
  });
  for (const first of [5, 50]) await measureStatements(first);
} finally {
  await database.drop();
}

/** The two take turns on each article, so that a slow spell of the machine falls on both. */
async function measureCold(server) {
  const peer = await startPeer(MODEL);
  const [ours, theirs] = [
    { sentences: 0, seconds: 0 },
    { sentences: 0, seconds: 0 },
  ];
  for (const [at, { text, sentences }] of articles.entries()) {
    const { summarize, milliseconds } = await server.send(SUMMARIZE, { documents: [{ text }] });
    const seconds = await peer.secondsFor(sentences);
    if (at < WARM_UP) continue;
    // A sentence that two articles share is cached by the second, and gistql gets no credit for it.
    ours.sentences += summarize.usage.encoded;
    ours.seconds += milliseconds / 1000;
    theirs.sentences += sentences.length;
    theirs.seconds += seconds;
  }
  peer.stop();
  const rate = ({ sentences, seconds }) => sentences / seconds;
  report("cold, through HTTP", `${rate(ours).toFixed(0)} sentences/s, on ${ours.sentences}`);
  report(`sentence-transformers ${peer.version}`, `${rate(theirs).toFixed(0)} sentences/s, on ${theirs.sentences}`);
  report("ratio", (rate(ours) / rate(theirs)).toFixed(2));
}

async function measureWarm(server, name, clusters) {
  for (const documents of clusters) await server.send(SUMMARIZE, { documents });
  const times = [];
  for (let request = 0; request < WARM_REQUESTS; request++) {
    const { summarize, milliseconds } = await server.send(SUMMARIZE, {
      documents: clusters[request % clusters.length],
    });
    if (summarize.usage.encoded > 0) throw new Error("a warm request encoded a sentence");
    times.push(milliseconds);
  }
  const quantile = (share) => times.toSorted((a, b) => a - b)[Math.floor(share * times.length)].toFixed(1);
  report(name, `median ${quantile(0.5)} ms, 95% under ${quantile(0.95)} ms`);
}

function clusterOfHundred() {
  const sentences = articles.flatMap((article) => article.sentences);
  return [0, 25, 50, 75].map((start) => ({ text: sentences.slice(start, start + 25).join("\n\n") }));
}

/** On a new server, so that the vectors come from Postgres. */
async function measureStatements(first) {
  const counter = await startStatementCounter(database.url);
  await withServer(counter.url, async (server) => {
    await server.send('{ corpus(name: "news") { name } }');
    counter.statements = 0;
    await server.send(
      `{ corpus(name: "news") { documents(first: ${first}) { nodes { sentences { nodes { text } } summary { text } } } } }`,
    );
    report(`SQL for a page of ${first} documents`, `${counter.statements} statements`);
  });
}
