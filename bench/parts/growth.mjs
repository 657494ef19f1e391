// What ten times the text costs the default method, each size on a server of its own.
import { countWords } from "../../dist/text/words.js";
import { readClusters } from "../articles.mjs";
import { withDatabase } from "../database.mjs";
import { report } from "../report.mjs";
import { SUMMARIZE, withServer } from "../server.mjs";

const WORDS = [30_000, 300_000];
const BUDGETS = [{ sentences: 10 }, { ratio: 0.05 }];

export async function measure({ path, articles }) {
  const texts = readClusters(path).map(({ documents }) => documents[0].text);
  for (const options of BUDGETS) {
    const costs = [];
    for (const words of WORDS) costs.push(await costOf(bookOf(texts, words), options, articles[0].text));
    const figures = Object.keys(costs[0]).map((name) => {
      const [small, large] = costs.map((cost) => cost[name]);
      return `${name} ${small.toFixed(0)} to ${large.toFixed(0)} (${(large / small).toFixed(1)} times)`;
    });
    report(`ten times the text, ${JSON.stringify(options)}`, figures.join("; "));
  }
}

function bookOf(texts, words) {
  let total = 0;
  const sentences = texts
    .flatMap((text) => text.split(/(?<=\.)\s/))
    .filter((text) => {
      total += countWords(text);
      return total <= words;
    });
  if (total < words) throw new Error(`expected ${words} words, but the file has ${total}`);
  return sentences.join(" ");
}

function costOf(text, options, warmUp) {
  return withDatabase((url) =>
    withServer(url, async (server) => {
      await server.send(SUMMARIZE, { documents: [{ text: warmUp }] });
      const atRest = server.peakMegabytes();
      const time = async () => (await server.send(SUMMARIZE, { documents: [{ text }], options })).milliseconds;
      const cold = await time();
      const grown = server.peakMegabytes() - atRest;
      return { "cold ms": cold, "warm ms": Math.min(await time(), await time(), await time()), "added MB": grown };
    }),
  );
}
