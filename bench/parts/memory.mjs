// Whether a server's memory levels off while it summarizes articles that it has never seen.
import { withDatabase } from "../database.mjs";
import { report } from "../report.mjs";
import { SUMMARIZE, withServer } from "../server.mjs";

const STEPS = [100, 2500, 5000, 10_000, 15_000, 20_000];
const SENTENCES = 25;

/** Each article is another mix of the same sentences, so that it is split and analyzed but seldom waits for the encoder. */
export function measure({ articles }) {
  const pool = articles.flatMap(({ sentences }) => sentences);
  const articleAt = (at) => {
    const [start, stride] = [at % pool.length, 1 + Math.floor(at / pool.length)];
    return Array.from({ length: SENTENCES }, (_, place) => pool[(start + place * stride) % pool.length]).join("\n\n");
  };
  return withDatabase((url) =>
    withServer(url, async (server) => {
      let sent = 0;
      for (const step of STEPS) {
        while (sent < step) await server.send(SUMMARIZE, { documents: [{ text: articleAt(sent++) }] });
        report(`after ${step.toLocaleString("en")} different articles`, `${server.megabytes().toFixed(0)} MB`);
      }
    }),
  );
}
