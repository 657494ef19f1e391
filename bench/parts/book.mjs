// How long /health takes while the server works on a book, a full body or a very large reply.
import { once } from "node:events";
import { request } from "node:http";
import { text as readText } from "node:stream/consumers";
import { Worker } from "node:worker_threads";
import { withDatabase } from "../database.mjs";
import { quantile, report } from "../report.mjs";
import { SUMMARIZE, withServer } from "../server.mjs";

const WORDS = 300_000;
const BODY_BYTES = 31 * 2 ** 20;
const CANDIDATES = `query ($documents: [DocumentInput!], $first: Int) { summarize(input: {documents: $documents}) {
  candidates(first: $first) { nodes { picked score sentence { text start end } reason { code text }
    contributions { feature contribution } } } } }`;

/** On a thread of its own, so that this process's work on large requests is not counted. */
const PROBE = `const { parentPort, workerData } = require("node:worker_threads");
const times = [];
parentPort.on("message", () => parentPort.postMessage(times.splice(0)));
(function probe() {
  const started = performance.now();
  require("node:http").get(workerData, (response) => response.resume().on("end", () => {
    times.push(performance.now() - started);
    setTimeout(probe, 5);
  }));
})();`;

export function measure({ articles }) {
  const book = bookOf(articles.flatMap(({ sentences }) => sentences));
  const documents = [{ text: book }];
  // No field uses it, so this is the cost of reading the body alone.
  const padding = book.repeat(Math.floor(BODY_BYTES / Buffer.byteLength(JSON.stringify(book))));
  const cases = {
    "a book, cold": [SUMMARIZE, { documents }],
    "a book, warm": [SUMMARIZE, { documents }],
    "1,000 of its candidates": [CANDIDATES, { documents, first: 1000 }],
    "all its candidates": [CANDIDATES, { documents, first: 50_000 }],
    "a body of 31 MB": ["{ __typename }", { padding }],
  };
  return withDatabase((url) =>
    withServer(url, async (server) => {
      const probe = new Worker(PROBE, { eval: true, workerData: new URL("/health", server.url).href });
      const takeTimes = async () => {
        probe.postMessage(null);
        return (await once(probe, "message"))[0];
      };
      try {
        await server.send(SUMMARIZE, { documents: [{ text: articles[0].text }] });
        for (const [name, [query, variables]] of Object.entries(cases)) {
          const body = Buffer.from(JSON.stringify({ query, variables }));
          await takeTimes();
          const { seconds, megabytes } = await post(server.url, body);
          const times = await takeTimes();
          const waits = `median ${quantile(times, 0.5).toFixed(0)} ms, longest ${Math.max(...times).toFixed(0)} ms`;
          report(
            `/health during ${name}`,
            `${waits}; the reply took ${seconds.toFixed(1)} s, ${megabytes.toFixed(1)} MB`,
          );
        }
      } finally {
        await probe.terminate();
      }
    }),
  );
}

/** Each round of the sentences has its own number, so that none repeats another. */
function bookOf(sentences) {
  const paragraphs = [];
  for (let [at, words] = [0, 0]; words < WORDS; at++) {
    const sentence = `In part ${Math.floor(at / sentences.length)}, ${sentences[at % sentences.length]}`;
    paragraphs.push(sentence + (at % 5 === 4 ? "\n\n" : " "));
    words += sentence.split(" ").length;
  }
  return paragraphs.join("");
}

async function post(url, body) {
  const started = performance.now();
  const call = request(url, { method: "POST", headers: { "content-type": "application/json" } });
  const reply = await readText((await once(call.end(body), "response"))[0]);
  if (!reply.startsWith('{"data"')) throw new Error(reply.slice(0, 300));
  return { seconds: (performance.now() - started) / 1000, megabytes: reply.length / 1e6 };
}
